// A small deterministic game: run, jump, and collect the coins that a seed places.
import { actionState, axis, bind, inputMap, threshold, ticks } from 'marblepad';

export const map = inputMap({
  left: ['KeyA', 'ArrowLeft', 'PadLeft'],
  right: ['KeyD', 'ArrowRight', 'PadRight'],
  steer: ['PadLeftX', axis('KeyQ', 'KeyE')],
  jump: ['Space', 'PadSouth'],
});

const WIDTH = 320;

/** Seeded, since `Math.random` would place other coins in a replay. */
function placeCoin(world) {
  world.seed = (Math.imul(world.seed, 1103515245) + 12345) >>> 0;
  world.coin = (world.seed >>> 16) % WIDTH;
}

export function start(startup) {
  const seed = startup.reduce((sum, byte) => (sum * 31 + byte) >>> 0, 1);
  const world = { seed, x: WIDTH / 2, height: 0, rise: 0, coin: 0, score: 0, presses: 0 };
  placeCoin(world);
  return world;
}

export function step(world, input) {
  const run = input.value('right') - input.value('left') + input.value('steer');
  world.x = Math.min(Math.max(world.x + 3 * run, 0), WIDTH);
  if (input.justPressed('jump') && world.height === 0) world.rise = 6;
  world.height = Math.max(world.height + world.rise, 0);
  world.rise = world.height > 0 ? world.rise - 0.5 : 0;
  world.presses += input.events.filter(({ phase }) => phase === 'press').length;
  if (world.height > 20 && Math.abs(world.x - world.coin) < 16) {
    world.score++;
    placeCoin(world);
  }
}

export const fromActions = (action$, scheduler) => action$.pipe(actionState(ticks(60, scheduler)));

export const input = (raw$, scheduler) => fromActions(raw$.pipe(bind(map), threshold()), scheduler);

export default { input, start, step };
