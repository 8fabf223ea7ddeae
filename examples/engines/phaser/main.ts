// Phaser owns the loop, and its scene moves the controller on.
import { createController, inputMap, stick, vector } from 'marblepad';
import Phaser from 'phaser';

/** In pixels per tick. */
const SPEED = 3;

const map = inputMap({
  move: [vector({ up: 'KeyW', down: 'KeyS', left: 'KeyA', right: 'KeyD' }), stick('PadLeftStick')],
  grow: ['Space', 'PadSouth', 'MouseLeft'],
});

class Field extends Phaser.Scene {
  preload(): void {
    this.load.image('ball', new URL('./ball.png?no-inline', import.meta.url).href);
  }

  create(): void {
    const ball = this.add.image(240, 160, 'ball');
    const controller = createController(map, { element: this.game.canvas, ignore: '.hud' });
    controller.onTick((input) => {
      ball.x = Phaser.Math.Clamp(ball.x + SPEED * input.vector('move').x, 32, 448);
      ball.y = Phaser.Math.Clamp(ball.y + SPEED * input.vector('move').y, 32, 288);
      ball.setScale(input.pressed('grow') ? 2 : 1);
    });
    const update = (_: number, ms: number): unknown => controller.update(ms);
    this.events.on('update', update).once('shutdown', () => {
      this.events.off('update', update);
      controller.dispose();
    });
  }
}

new Phaser.Game({
  width: 480,
  height: 320,
  backgroundColor: '#131833',
  input: { keyboard: false },
  scene: Field,
});
