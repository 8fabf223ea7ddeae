import { NEVER, type Observable, type SchedulerLike } from 'rxjs';
import { Frame } from '../core/frames/action-state.js';
import { msOfTick } from '../core/frames/tick-time.js';
import { underTerms } from '../core/support/run-terms.js';
import { currentTick } from '../time/current-tick.js';
import { GameClock } from '../time/game-clock.js';
import type { TickRate } from './game-run.js';
import { unseeded } from './scope.js';

/** A game's `input`. That of a `controllerPipeline` has its options. */
export interface Pipeline {
  (event$: Observable<never>, scheduler: SchedulerLike, startup: Uint8Array): Observable<unknown>;
  readonly madeFrom?: readonly [unknown, { readonly fps?: TickRate }];
}

/** Enough to tell `ticks(60)` from a period of 17 ms. */
const SAMPLED_TICKS = 12;
const MAX_TIMERS = 10_000;

/** Each pipeline's latest measurement. Startup data often differs for every run, so earlier ones are not kept. */
const measured = /* @__PURE__ */ new WeakMap<Pipeline, { key: string; rate: TickRate }>();

/** Runs the pipeline with no input on a clock of its own, and sees when it emits. */
function measure(input: Pipeline, startup: Uint8Array): TickRate {
  const clock = new GameClock();
  const times: number[] = [];
  const subscription = input(NEVER, clock, startup).subscribe({
    next: () => times.push(clock.now()),
    // The game's own subscription reports it.
    error: () => undefined,
  });
  for (let left = MAX_TIMERS; left > 0 && times.length < SAMPLED_TICKS; left--)
    if (clock.actions.length > 0) clock.runNextTimer();
  const beats = [...clock.beats];
  subscription.unsubscribe();
  if (times.length < SAMPLED_TICKS) return 'variable';
  const period = (times.at(-1)! - times[0]) / (times.length - 1);
  const fits = (fps: number, slack: number): boolean =>
    fps < Infinity &&
    times.every((time, at) => Math.abs(time - times[0] - (at * 1000) / fps) < slack);
  // The times of `ticks` are rounded, so its exact rate is tried first, or every nth tick of it.
  const rates = beats.map(({ fps }) => fps / Math.round((period * fps) / 1000));
  return (
    rates.find((fps) => fits(fps, 1)) ?? (fits(1000 / period, 1e-6) ? 1000 / period : 'variable')
  );
}

/**
 * How often a pipeline ticks, or `'variable'` if that is not steady. It depends on no
 * input event, so a live loop that passes no `ms` agrees with its replay.
 */
export function rateOf(
  input: Pipeline | undefined,
  startup: Uint8Array,
  rules: number | undefined,
): TickRate {
  if (typeof input !== 'function') return 'variable';
  if (input.madeFrom) return input.madeFrom[1].fps ?? 60;
  const key = `${rules} ${String(startup)}`;
  if (measured.get(input)?.key !== key) {
    const rate = unseeded(() => underTerms({ rules }, () => measure(input, startup)));
    measured.set(input, { key, rate });
  }
  return measured.get(input)!.rate;
}

/**
 * The length of a tick of a game that has no `input` and was given no `ms`. Inside a tick it is that
 * tick's. A game that no pipeline feeds has no rate of its own, and counts 60 ticks a second. A state
 * that was polled could be of any rate.
 */
export function impliedMs(frame: unknown, tick: number): number | undefined {
  const fps = currentTick.beat?.fps ?? (frame instanceof Frame ? undefined : 60);
  return fps && msOfTick(tick, fps);
}
