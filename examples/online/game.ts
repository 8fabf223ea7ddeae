// Two marbles try to push each other out of a ring.
import type { OnlineGame } from 'marblepad/net';

export const [RING, RADIUS] = [170, 22];
const ROUND_TICKS = 120;

export interface World {
  tick: number;
  marbles: { x: number; y: number; vx: number; vy: number; falls: number }[];
}

const placeOf = (seat: number) => ({ x: seat ? 80 : -80, y: 0, vx: 0, vy: 0 });
const lengthOf = (x: number, y: number): number => Math.sqrt(x * x + y * y);

function collide([a, b]: World['marbles']): void {
  const gap = lengthOf(b.x - a.x, b.y - a.y);
  if (gap === 0 || gap > 2 * RADIUS) return;
  const [x, y] = [(b.x - a.x) / gap, (b.y - a.y) / gap];
  const push = Math.max((a.vx - b.vx) * x + (a.vy - b.vy) * y, 0) + 0.5;
  [a.vx, a.vy, b.vx, b.vy] = [a.vx - push * x, a.vy - push * y, b.vx + push * x, b.vy + push * y];
}

export const game: OnlineGame<World, 'move' | 'dash', string> = {
  start: () => ({ tick: 0, marbles: [0, 1].map((seat) => ({ ...placeOf(seat), falls: 0 })) }),
  step(world, inputs, tick) {
    world.tick = tick;
    world.marbles.forEach((marble, seat) => {
      const input = inputs.player(seat + 1);
      const force = input.justPressed('dash') ? 4 : 0.15;
      marble.x += marble.vx = 0.96 * marble.vx + force * input.vector('move').x;
      marble.y += marble.vy = 0.96 * marble.vy + force * input.vector('move').y;
      if (lengthOf(marble.x, marble.y) > RING)
        Object.assign(marble, placeOf(seat), { falls: marble.falls + 1 });
    });
    collide(world.marbles);
  },
  clone: (world) => structuredClone(world),
  // A line for the log, which both tabs must write alike.
  effectsOf: ({ tick, marbles }) =>
    tick % ROUND_TICKS
      ? []
      : [
          `Tick ${tick}: ${marbles.map(({ x, y }) => `${x.toFixed(3)}, ${y.toFixed(3)}`).join(' and ')}`,
        ],
};
