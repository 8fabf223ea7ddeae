// Two marbles try to push each other out of a ring. The first to fall three times loses.
import { gameMessages } from 'marblepad';
import { frameCodec, type OnlineGame } from 'marblepad/net';

export const RING = 170;
const FALLS_TO_LOSE = 3;
const LOG_EVERY = 120;

export const KINDS = { glass: { radius: 18, mass: 1 }, steel: { radius: 26, mass: 1.5 } };
export type Kind = keyof typeof KINDS;

interface Marble {
  kind: Kind;
  x: number;
  y: number;
  vx: number;
  vy: number;
  falls: number;
}

export interface World {
  tick: number;
  /** The seat that has paused the game. Ticks go on, so that either player can end the pause. */
  pausedBy: number | null;
  marbles: Marble[];
}

export const codec = frameCodec({ move: 'vector', dash: 'button' });
export const menu = gameMessages<'pause' | 'resume'>('menu');

const placeOf = (seat: number) => ({ x: seat ? 80 : -80, y: 0, vx: 0, vy: 0 });
const lengthOf = (x: number, y: number): number => Math.sqrt(x * x + y * y);

function collide([a, b]: Marble[]): void {
  const gap = lengthOf(b.x - a.x, b.y - a.y);
  if (gap === 0 || gap > KINDS[a.kind].radius + KINDS[b.kind].radius) return;
  const [x, y] = [(b.x - a.x) / gap, (b.y - a.y) / gap];
  const push = Math.max((a.vx - b.vx) * x + (a.vy - b.vy) * y, 0) + 0.5;
  const [onA, onB] = [push / KINDS[a.kind].mass, push / KINDS[b.kind].mass];
  [a.vx, a.vy, b.vx, b.vy] = [a.vx - onA * x, a.vy - onA * y, b.vx + onB * x, b.vy + onB * y];
}

export const game: OnlineGame<World, 'move' | 'dash', string, Kind> = {
  start: (_, hellos) => ({
    tick: 0,
    pausedBy: null,
    marbles: hellos.map((hello, seat) => ({
      kind: hello === 'steel' ? hello : 'glass',
      ...placeOf(seat),
      falls: 0,
    })),
  }),
  step(world, inputs, tick) {
    world.tick = tick;
    inputs.forEach((input, seat) => {
      for (const choice of menu.read(input)) world.pausedBy = choice === 'pause' ? seat : null;
    });
    if (world.pausedBy !== null) return;
    world.marbles.forEach((marble, seat) => {
      const input = inputs.player(seat + 1);
      const force = (input.justPressed('dash') ? 4 : 0.15) / KINDS[marble.kind].mass;
      marble.x += marble.vx = 0.96 * marble.vx + force * input.vector('move').x;
      marble.y += marble.vy = 0.96 * marble.vy + force * input.vector('move').y;
      if (lengthOf(marble.x, marble.y) > RING)
        Object.assign(marble, placeOf(seat), { falls: marble.falls + 1 });
    });
    collide(world.marbles);
  },
  clone: (world) => structuredClone(world),
  isOver: ({ marbles }) => marbles.some(({ falls }) => falls >= FALLS_TO_LOSE),
  // A line for the log, which every window must write alike.
  effectsOf: ({ tick, marbles }) =>
    tick % LOG_EVERY
      ? []
      : [
          `Tick ${tick}: ${marbles.map(({ x, y }) => `${x.toFixed(3)}, ${y.toFixed(3)}`).join(' and ')}`,
        ],
};
