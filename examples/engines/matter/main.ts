import { createController, encodeStartup, memoryTape, verifyReplay } from 'marblepad';
import Matter from 'matter-js';
import { game, pipeline } from './game.js';

const canvas = document.querySelector('canvas')!;
const startup = encodeStartup(Date.now());
const world = game.start(startup);
const controller = createController(pipeline);
const tape = controller.record(memoryTape({ startup }));

controller.onTick((input, tick) => {
  game.step(world, input, tick);
  if (tick % 10 === 0) tape.checksum(tick, game.checksumOf!(world));
});
controller.run();
Matter.Render.run(
  Matter.Render.create({
    canvas,
    engine: world.engine,
    options: { width: 480, height: 320, wireframes: false },
  }),
);

document.querySelector('button')!.onclick = (): void => {
  document.querySelector('output')!.value = verifyReplay(tape.recording(), game).message;
};
