import { callStep, runStart } from '../game/runner.js';
import { wrapGame, type Steppable } from './deterministic.js';
import { exactMath } from './math/exact-math.js';
import { runFor } from './scope.js';
import { Slot } from './stand-ins/slot.js';
import { withStandIns } from './stand-ins/swap.js';

/** For speed, the exact functions do not look up the current scope, so these wrappers call the watcher. */
const mathSpies = (): Slot[] =>
  Object.keys(exactMath).map(
    (key) =>
      new Slot(Math, key, (slot) => (...args: unknown[]): unknown => {
        runFor(`Math.${key}`);
        return slot.real(...args);
      }),
  );

function throwOnUnsafeCall<T>(where: string, work: () => T): T {
  let first: Error | undefined;
  const note = (name: string): void => {
    const between = name.replace('Math.', '') in exactMath ? 'engines' : 'runs or machines';
    first ??= new Error(
      `${where} called ${name}, which differs between ${between}. Wrap the game in deterministic(), or do without it. If it is only for looks or sounds, call it in unseeded().`,
    );
  };
  const result = withStandIns(undefined, note, () => {
    const spies = mathSpies();
    for (const spy of spies) spy.put();
    try {
      return work();
    } finally {
      for (const spy of spies) spy.restore();
    }
  });
  // It is thrown only now, so that the game cannot catch it. Its stack is that of the call.
  if (first) throw first;
  return result;
}

/**
 * For a game that is not wrapped in `deterministic`: its `start` and `step` throw after they have
 * called anything that `deterministic` would replace, other than in `unseeded`. The error names the
 * first such call, and has its stack.
 */
export function checkDeterminism<G, World, Frame>(game: G & Steppable<World, Frame>): G;
export function checkDeterminism(game: Steppable): Steppable {
  return wrapGame('checkDeterminism', game, {
    start: (startup, ...more) =>
      throwOnUnsafeCall('start', () => runStart(game, startup, undefined, ...more)),
    step: (world, input, tick, ms) =>
      throwOnUnsafeCall(`At tick ${tick}, step`, () =>
        callStep<unknown, unknown>(game, world, input, tick, ms),
      ),
  });
}
