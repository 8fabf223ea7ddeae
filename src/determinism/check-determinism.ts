import { wrapped, type Steppable } from './deterministic.js';
import { dateOn, exactMath, swapAll } from './globals.js';

type Callable = (...args: unknown[]) => unknown;

function watched<T>(where: string, work: () => T): T {
  let first: Error | undefined;
  const note = (name: string): void => {
    const cause = name.slice(5) in exactMath ? 'differs between engines' : 'differs between runs';
    first ??= new Error(
      `${where} called ${name}, which ${cause}. Wrap the game in deterministic(), or do without it.`,
    );
  };
  const watch = (owner: object, prefix: string, names: readonly string[]): (() => void) => {
    const spies = names
      .filter((name) => name in owner)
      .map((name) => {
        const real: Callable = owner[name as never];
        return [
          name,
          (...args: unknown[]) => (note(prefix + name), real.apply(owner, args)),
        ] as const;
      });
    return swapAll(owner, Object.fromEntries(spies));
  };
  const { now } = Date;
  const swapBack = [
    watch(Math, 'Math.', ['random', ...Object.keys(exactMath)]),
    watch(Date, 'Date.', ['now']),
    watch(performance, 'performance.', ['now']),
    watch(globalThis.crypto ?? {}, 'crypto.', ['getRandomValues', 'randomUUID']),
    watch(globalThis, '', ['setTimeout', 'setInterval', 'requestAnimationFrame', 'queueMicrotask']),
    swapAll(globalThis, { Date: dateOn(Date, () => (note('new Date()'), now())) }),
  ];
  let result: T;
  try {
    result = work();
  } finally {
    swapBack.forEach((undo) => undo());
  }
  // It is thrown only now, so that the game cannot catch it. Its stack is that of the call.
  if (first) throw first;
  return result;
}

/**
 * For a game that is not wrapped in `deterministic`: its `start` and `step` throw after they have
 * called anything that a replay cannot repeat. The error names the first such call, and has its stack.
 */
export function checkDeterminism<Game extends Steppable>(game: Game): Game {
  return wrapped('checkDeterminism', game, {
    start: (startup) => watched('start', () => game.start(startup)),
    step: (world, input, tick, ms) =>
      watched(`At tick ${tick}, step`, () => game.step(world, input, tick, ms)),
  });
}
