// PixiJS's ticker moves the controller on, with one tick for each frame.
import { createController, inputMap, stick, vector } from 'marblepad';
import { Application, Assets, Sprite, type Texture } from 'pixi.js';

/** In pixels per millisecond. */
const SPEED = 0.18;

const map = inputMap({
  move: [vector({ up: 'KeyW', down: 'KeyS', left: 'KeyA', right: 'KeyD' }), stick('PadLeftStick')],
  grow: ['Space', 'PadSouth', 'MouseLeft'],
});

async function start(): Promise<void> {
  const app = new Application();
  await app.init({ width: 480, height: 320, background: '#131833' });
  document.body.append(app.canvas);
  const texture = await Assets.load<Texture>(new URL('./ball.png?no-inline', import.meta.url).href);
  const ball = app.stage.addChild(new Sprite({ texture, x: 240, y: 160, anchor: 0.5 }));

  const controller = createController(map, {
    fps: 'variable',
    element: app.canvas,
    ignore: '.hud',
  });
  controller.onTick((input, _, ms) => {
    ball.x = Math.min(Math.max(ball.x + SPEED * ms * input.vector('move').x, 32), 448);
    ball.y = Math.min(Math.max(ball.y + SPEED * ms * input.vector('move').y, 32), 288);
    ball.scale = input.pressed('grow') ? 2 : 1;
  });
  app.ticker.add(({ deltaMS }) => controller.update(deltaMS));
}

void start();
