import type { Observable } from 'rxjs';
import { OLD_RULES } from '../core/events/old-rules.js';
import { checkFps } from '../core/frames/tick-time.js';
import { check } from '../core/support/check.js';
import { currentTerms, PendingTimerError } from '../core/support/run-terms.js';
import { seededRandom } from '../core/support/seeded-random.js';
import { callStep, checkGame, runStart } from '../game/runner.js';
import type { CallbackTimer } from './callback-timers.js';
import { GameRun, type RunSettings, type SavedRun, type TickRate } from './game-run.js';
import { withStandIns, swapIn, swapOut } from './stand-ins/swap.js';
import { impliedMs, rateOf, type Pipeline } from './tick-rate.js';
import { WorldRuns } from './world-runs.js';

/** Any `Game`, such as a `Simulation` or a game for `rollback`. `step` takes its types from `start` and `input`. */
export interface Steppable<World = unknown, Frame = unknown> {
  start(startup: Uint8Array, ...hellos: unknown[]): World;
  // As methods, these also fit a step that requires `ms`.
  step(world: World, frame: Frame, tick: number, ms?: number): unknown;
  clone?(world: World): unknown;
  save?(world: World): string;
  restore?(saved: string): unknown;
  input?(event$: never, scheduler: never, startup: never): Observable<Frame>;
}

export interface DeterministicOptions {
  /**
   * The tick rate of a game that has no steady `input`, and is not run by `rollback`. With `'variable'`,
   * or where no rate is known, game time adds up the `ms` that `step` is given.
   */
  readonly fps?: number | 'variable';
  /** What `Date.now()` is at the start. Default: the first moment of the year 2000, UTC. */
  readonly epoch?: number;
}

/** A copy of the game with `overrides`, which keeps its other fields and methods. */
export function wrapGame(place: string, game: Steppable, overrides: Steppable): Steppable {
  checkGame(place, game);
  return Object.assign(
    Object.create(Object.getPrototypeOf(game) as object) as object,
    game,
    overrides,
  );
}

function pendingTimerError(place: string, { setBy, delay }: CallbackTimer): PendingTimerError {
  return new PendingTimerError(
    `${place}: a callback of ${setBy}${delay ? ` (${delay} ms)` : ''} is pending, and a callback cannot be copied. ` +
      'Keep the timer in the world, with createTimers() from marblepad/determinism. ' +
      'If it is only for looks or sounds, set it in unseeded().',
  );
}

function settingsOf(
  startup: Uint8Array,
  input: Pipeline | undefined,
  { fps, epoch = 946_684_800_000 }: DeterministicOptions,
): RunSettings {
  const { rules, fps: matchFps, rollsBack = false } = currentTerms();
  const isOld = rules === OLD_RULES;
  // Before format version 3, only a controller's rate was known, and any other was taken to be 60.
  let rate: TickRate | undefined = fps ?? (isOld ? (input?.madeFrom?.[1].fps ?? 60) : undefined);
  return {
    seed: String(startup),
    epoch,
    rate: () => (rate ??= matchFps?.() ?? rateOf(input, startup, rules)),
    hasNoRate: !input && fps === undefined,
    isOld,
    rollsBack,
  };
}

/** Runs a `start` or a step, with the microtasks that it queues. */
function inRun<T>(run: GameRun, work: () => T): T {
  const result = withStandIns(run, undefined, () => {
    const value = work();
    run.runMicrotasks();
    return value;
  });
  // On a good line a match may need no copy for minutes, and must not fail only then.
  const { pending } = run.timers;
  if (!run.settings.rollsBack || !pending) return result;
  const when = run.ticks ? `tick ${run.ticks}` : 'start';
  throw pendingTimerError(`With rollback, after ${when}`, pending);
}

/**
 * Makes a game replay exactly. Inside `start` and `step`, `Math.random` and `crypto` are seeded from
 * the startup data; dates, clocks and timers run on game time; and `Math` gives the same bits in every
 * engine. The live game must call the returned functions too. The returned `clone` throws while a
 * callback timer is pending, since that cannot be copied.
 */
export function deterministic<G, World, Frame>(
  game: G & Steppable<World, Frame>,
  options?: DeterministicOptions,
): G;
export function deterministic(game: Steppable, options: DeterministicOptions = {}): Steppable {
  const { fps, epoch = 0 } = options;
  if (fps !== undefined && fps !== 'variable') checkFps('deterministic', fps);
  check(Number.isSafeInteger(epoch), 'deterministic: epoch', 'whole ms', epoch);
  const runs = new WorldRuns();
  /** A `Replay` asks for a copy at every tick until it gets one, and an error is slow to make. */
  const timerErrors = new WeakMap<CallbackTimer, PendingTimerError>();

  return wrapGame('deterministic', game, {
    start(this: { input?: Pipeline } | undefined, startup = new Uint8Array(), ...more): unknown {
      // With `{ ...game, input }`, it is that input which ticks.
      const input = this?.input ?? (game as { input?: Pipeline }).input;
      const run = new GameRun(settingsOf(startup, input, options), seededRandom(startup));
      const world = inRun(run, () => runStart(game, startup, undefined, ...more));
      return runs.afterStart(world, run);
    },
    step(world: object, input, tick, ms): unknown {
      // A step that returns a new world leaves the old one as it was, and so its run too.
      const before = runs.get(world);
      const run = before.fork();
      // If the step throws, the world may still be stepped on, and needs its timers.
      if (before.hasMovedTimers) runs.set(world, run);
      const result = inRun(run, () => {
        run.advance(ms ?? (run.settings.hasNoRate ? impliedMs(input, run.ticks + 1) : undefined));
        return callStep<unknown, unknown>(game, world, input, tick, ms);
      });
      if (before.hasMovedTimers) runs.set(world, before);
      const next = runs.afterStep(world, result === undefined ? world : result, run);
      return result === undefined ? undefined : next;
    },
    ...(game?.clone && {
      clone(world: object): unknown {
        const run = runs.get(world);
        const { pending } = run.timers;
        if (!pending) return runs.afterClone(world, game.clone!(world), run.fork());
        if (!timerErrors.has(pending))
          timerErrors.set(pending, pendingTimerError('deterministic: clone', pending));
        throw timerErrors.get(pending)!;
      },
    }),
    // A saved world's first line is its run.
    ...(game?.save && {
      save(world: object): string {
        const run = runs.get(world);
        if (run.timers.pending) throw pendingTimerError('deterministic: save', run.timers.pending);
        const saved = game.save!(world);
        check(typeof saved === 'string', "What the game's save returns", 'text', saved);
        return `${run.save()}\n${saved}`;
      },
    }),
    ...(game?.restore && {
      restore(text: string): unknown {
        const end = text.indexOf('\n');
        const saved = JSON.parse(text.slice(0, end)) as SavedRun;
        const startup = Uint8Array.from(JSON.parse(`[${saved[0]}]`) as number[]);
        const run = GameRun.restore(settingsOf(startup, undefined, options), saved);
        // Random numbers that `restore` draws must not move the world's own.
        const world = inRun(run.fork(), () => game.restore!(text.slice(end + 1)));
        return runs.afterStart(world, run);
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
  swapIn();
  try {
    return await load();
  } finally {
    swapOut();
  }
}
