// Written as people do, with Math.random, setTimeout and Math.sin. `deterministic` makes it replay.
import { axis, controllerPipeline, inputMap } from 'marblepad';
import type { ActionReader, RawInput, Simulation } from 'marblepad';
import { deterministic } from 'marblepad/determinism';
import Matter from 'matter-js';

const { Bodies, Body, Composite, Engine } = Matter;

export const pipeline = controllerPipeline(
  inputMap({ move: [axis('KeyA', 'KeyD'), 'PadLeftX'], tip: ['Space', 'PadSouth'] }),
);

export interface World {
  readonly engine: Matter.Engine;
  readonly tray: Matter.Body;
}

function rain({ world }: Matter.Engine): void {
  const rock = Bodies.polygon(140 + Math.random() * 200, 0, 3 + Math.floor(Math.random() * 4), 14);
  Body.setAngularVelocity(rock, Math.random() - 0.5);
  Composite.add(world, rock);
  setTimeout(() => Composite.remove(world, rock), 8000);
}

export const plainGame: Simulation<RawInput, ActionReader<'move' | 'tip'>, World> = {
  input: pipeline,
  start() {
    const engine = Engine.create();
    const tray = Bodies.rectangle(240, 260, 240, 16, { isStatic: true });
    Composite.add(engine.world, tray);
    const drop = (): void => {
      rain(engine);
      setTimeout(drop, 150 + Math.random() * 300);
    };
    drop();
    return { engine, tray };
  },
  step({ engine, tray }, input) {
    Body.translate(tray, { x: 3 * input.value('move'), y: 0 });
    Body.setAngle(
      tray,
      input.pressed('tip') ? 0.3 * Math.sin(performance.now() / 200) : 0.9 * tray.angle,
    );
    Engine.update(engine, 1000 / 60);
  },
  checksumOf: ({ engine }) =>
    engine.world.bodies.map(({ position, angle }) => [position.x, position.y, angle]),
};

export const game = deterministic(plainGame);
