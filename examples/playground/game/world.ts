// The rules. Nothing here reads a clock, a device or Math.random, so a tape decides everything.
import type { ActionReader, ActionState, PlayersReader, Vector } from 'marblepad';
import { FPS, leavers, type Action } from '../input/maps.js';

export const SIZE = 720;
export const RUN_TICKS = 45 * FPS;
export const MARBLE_RADIUS = 16;
const GEM_REACH = 34;
const DASH_TICKS = 45;

/** One tick of input. The messages are among its events. */
export type Input = PlayersReader<Action> & Pick<ActionState, 'events'>;

export interface Marble {
  readonly player: number;
  x: number;
  y: number;
  vx: number;
  vy: number;
  score: number;
  /** Ticks until it can dash again. */
  recharge: number;
  trail: Vector[];
}

export interface Bumper extends Vector {
  readonly radius: number;
  hitAt: number;
}

export interface World {
  seed: number;
  tick: number;
  marbles: Marble[];
  bumpers: Bumper[];
  gem: Vector;
  taken: (Vector & { readonly tick: number }) | null;
}

// Math.hypot differs among engines in its last digits, and Math.sqrt does not.
const lengthOf = (x: number, y: number): number => Math.sqrt(x * x + y * y);
const distance = (a: Vector, b: Vector): number => lengthOf(a.x - b.x, a.y - b.y);

function random(world: World, from: number, to: number): number {
  world.seed = (Math.imul(world.seed, 1664525) + 1013904223) >>> 0;
  return from + (world.seed / 2 ** 32) * (to - from);
}

function freeSpot(world: World, margin: number, others: readonly Vector[]): Vector {
  for (;;) {
    const spot = {
      x: random(world, margin, SIZE - margin),
      y: random(world, margin, SIZE - margin),
    };
    if ([...others, ...world.bumpers].every((other) => distance(spot, other) > 140)) return spot;
  }
}

const CENTRE = { x: SIZE / 2, y: SIZE / 2 };

const newMarble = (player: number): Marble => ({
  player,
  x: CENTRE.x + [0, 48, -48, 0][player - 1],
  y: CENTRE.y + (player === 4 ? 48 : 0),
  vx: 0,
  vy: 0,
  score: 0,
  recharge: 0,
  trail: [],
});

export function newWorld(seed: number): World {
  const world: World = {
    seed,
    tick: 0,
    marbles: [],
    bumpers: [],
    gem: { x: 0, y: 0 },
    taken: null,
  };
  while (world.bumpers.length < 4) {
    const spot = freeSpot(world, 120, [CENTRE]);
    world.bumpers.push({ ...spot, radius: random(world, 28, 46), hitAt: -100 });
  }
  world.gem = freeSpot(world, 50, [CENTRE]);
  return world;
}

function roll(world: World, marble: Marble, push: Vector, dashes: boolean, brakes: boolean): void {
  const grip = brakes ? 0.85 : 0.975;
  marble.vx = marble.vx * grip + push.x * 0.32;
  marble.vy = marble.vy * grip + push.y * 0.32;
  const speed = lengthOf(marble.vx, marble.vy);
  if (marble.recharge > 0) marble.recharge--;
  else if (dashes && speed > 0.1) {
    marble.vx *= 15 / speed;
    marble.vy *= 15 / speed;
    marble.recharge = DASH_TICKS;
  }
  marble.x += marble.vx;
  marble.y += marble.vy;
  bounce(world, marble);
  marble.trail = [{ x: marble.x, y: marble.y }, ...marble.trail.slice(0, 17)];
  if (distance(marble, world.gem) > GEM_REACH) return;
  marble.score++;
  world.taken = { ...world.gem, tick: world.tick };
  // The next gem depends on the seed alone, so a ghost chases the same ones.
  world.gem = freeSpot(world, 50, [world.gem]);
}

function bounce(world: World, marble: Marble): void {
  const inside = (at: number): number =>
    Math.min(Math.max(at, MARBLE_RADIUS), SIZE - MARBLE_RADIUS);
  if (inside(marble.x) !== marble.x) [marble.x, marble.vx] = [inside(marble.x), -0.7 * marble.vx];
  if (inside(marble.y) !== marble.y) [marble.y, marble.vy] = [inside(marble.y), -0.7 * marble.vy];
  for (const bumper of world.bumpers) {
    const gap = distance(marble, bumper);
    const reach = bumper.radius + MARBLE_RADIUS;
    if (gap >= reach || gap === 0) continue;
    const [x, y] = [(marble.x - bumper.x) / gap, (marble.y - bumper.y) / gap];
    const kick = 3 - 1.8 * Math.min(marble.vx * x + marble.vy * y, 0);
    Object.assign(marble, { x: bumper.x + x * reach, y: bumper.y + y * reach });
    marble.vx += x * kick;
    marble.vy += y * kick;
    bumper.hitAt = world.tick;
  }
}

function pushOf(marble: Marble, input: ActionReader<Action>): Vector {
  if (!input.pressed('steer')) return input.vector('move');
  const aim = input.vector('aim');
  const gap = Math.max(distance(aim, marble), 60);
  return { x: (aim.x - marble.x) / gap, y: (aim.y - marble.y) / gap };
}

export const isOver = (world: World): boolean => world.tick >= RUN_TICKS;

export function step(world: World, input: Input): void {
  if (isOver(world)) return;
  world.tick++;
  if (input.justPressed('crash')) throw new Error('The console asked for a crash.');
  // A marble and its score come and go with their player's seat.
  const left = leavers.read(input);
  const staying = world.marbles.filter(({ player }) => !left.includes(player));
  world.marbles = input.players.map(
    (player) => staying.find((marble) => marble.player === player) ?? newMarble(player),
  );
  for (const marble of world.marbles) {
    const own = input.player(marble.player);
    roll(world, marble, pushOf(marble, own), own.justPressed('dash'), own.pressed('brake'));
  }
}
