// PixiJS's ticker moves the controller on, with one tick for each frame.
import { createController, inputMap, stick, vector } from 'marblepad';
import { Application, Graphics } from 'pixi.js';

const map = inputMap({
  move: [vector({ up: 'KeyW', down: 'KeyS', left: 'KeyA', right: 'KeyD' }), stick('PadLeftStick')],
  grow: ['Space', 'PadSouth', 'MouseLeft'],
});

async function start(): Promise<void> {
  const app = new Application();
  await app.init({ width: 480, height: 320, background: '#131833' });
  document.body.append(app.canvas);
  const ball = app.stage.addChild(
    new Graphics({ x: 240, y: 160 }).circle(0, 0, 16).fill('#4cc9ff'),
  );

  const controller = createController(map, {
    fps: 'variable',
    element: app.canvas,
    ignore: '.hud',
  });
  controller.onTick((input, _, ms) => {
    ball.x = Math.min(Math.max(ball.x + 0.18 * ms * input.vector('move').x, 32), 448);
    ball.y = Math.min(Math.max(ball.y + 0.18 * ms * input.vector('move').y, 32), 288);
    ball.scale = input.pressed('grow') ? 2 : 1;
  });
  app.ticker.add(({ deltaMS }) => controller.update(deltaMS));
}

void start();
