import { checkFps, timeOfTick } from '../core/frames/tick-time.js';
import { check } from '../core/support/check.js';
import { seededRandom } from '../core/support/seeded-random.js';
import { GameRun } from './game-run.js';
import { during, standIn } from './stand-ins.js';

/** Anything with a start and a step: a `Simulation`, or a game for `rollback`. */
export interface Steppable {
  start(startup: Uint8Array): unknown;
  step(world: never, input: never, tick: number, ms?: number): unknown;
  clone?(world: never): unknown;
}

export interface DeterministicOptions {
  /**
   * The tick rate that game time counts in. With `'variable'` it adds up the `ms` that `step` is
   * given. Default: that of the game's `controllerPipeline`, or else 60.
   */
  readonly fps?: number | 'variable';
  /** What `Date.now()` is at the start. Default: the first moment of the year 2000, UTC. */
  readonly epoch?: number;
}

/** A game with other `start` and `step`, which keeps its other fields and methods. */
export function wrapped<Game extends Steppable>(place: string, game: Game, own: Steppable): Game {
  check(
    typeof game?.start === 'function' && typeof game.step === 'function',
    `${place}: the game`,
    'an object with start and step',
    game,
  );
  return Object.assign(Object.create(Object.getPrototypeOf(game) as object) as Game, game, own);
}

/**
 * Makes a game replay exactly. Inside `start` and `step`, `Math.random` is seeded from the startup
 * data; `Date`, `performance.now`, `setTimeout` and `setInterval` run on game time; and `Math` gives
 * the same bits in every engine. The live game must call the returned functions too.
 */
export function deterministic<Game extends Steppable>(
  game: Game,
  options: DeterministicOptions = {},
): Game {
  const { input } = (game ?? {}) as {
    input?: { madeFrom?: readonly [unknown, DeterministicOptions] };
  };
  const { fps = input?.madeFrom?.[1].fps ?? 60, epoch = 946_684_800_000 } = options;
  if (fps !== 'variable') checkFps('deterministic', fps);
  check(Number.isSafeInteger(epoch), 'deterministic: epoch', 'whole ms', epoch);
  const runs = new WeakMap<object, GameRun>();

  function keep(name: string, world: unknown, run: GameRun): unknown {
    const isWorld = Object(world) === world && !(world instanceof Promise);
    check(
      isWorld,
      `deterministic: what ${name} returns`,
      'the world, as an object and not a promise',
      world,
    );
    runs.set(world as object, run);
    return world;
  }

  function runOf(world: object): GameRun {
    const run = runs.get(world);
    if (run) return run;
    throw new TypeError(
      'deterministic: this world is not from the start, step or clone that deterministic() returned.',
    );
  }

  return wrapped('deterministic', game, {
    start(startup = new Uint8Array()): unknown {
      const run = new GameRun(seededRandom(startup), epoch);
      return keep(
        'start',
        during(run, () => game.start(startup)),
        run,
      );
    },
    step(world, input, tick, ms): unknown {
      // A step that returns a new world leaves the old one as it was, and so its run too.
      const run = runOf(world).fork();
      if (fps === 'variable')
        check(ms! >= 0, "With fps 'variable', the fourth argument of step", "the tick's ms", ms);
      const result = during(run, () => {
        run.advanceTo(fps === 'variable' ? run.time + ms! : timeOfTick(++run.ticks, fps));
        return game.step(world, input, tick, ms);
      });
      keep('step', result === undefined ? world : result, run);
      return result;
    },
    ...(game?.clone && {
      clone(world): unknown {
        const copy = game.clone!(world);
        check(
          Object(copy) === copy,
          'deterministic: what clone returns',
          'a copy of the world',
          copy,
        );
        return keep('clone', copy, runOf(world).fork(world, copy as object));
      },
    }),
  });
}

/**
 * Loads a library that keeps functions such as `Math.sin` in variables, so that it keeps ours. It
 * must be the first to load that library.
 *
 * ```ts
 * const planck = await importDeterministic(() => import('planck'));
 * ```
 */
export async function importDeterministic<Module>(
  load: () => Module | Promise<Module>,
): Promise<Module> {
  const leave = standIn();
  try {
    return await load();
  } finally {
    leave();
  }
}
