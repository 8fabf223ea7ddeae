import { timeOfTick } from '../core/frames/tick-time.js';
import {
  fillBytes,
  generatorAt,
  seededRandom,
  type SeededRandom,
} from '../core/support/seeded-random.js';
import { CallbackTimers } from './callback-timers.js';

/** With `'variable'`, each tick is as long as the `ms` that `step` is given. */
export type TickRate = number | 'variable';

/** What is fixed when a world starts. */
export interface RunSettings {
  /** The startup data, as text. */
  readonly seed: string;
  readonly epoch: number;
  /** Asked for only once the game uses time, so a game that does not needs no known rate. */
  readonly rate: () => TickRate;
  /** The game has no `input`, and was given no `fps`. */
  readonly hasNoRate: boolean;
  /** It replays a tape from before format version 3. */
  readonly isOld: boolean;
  readonly rollsBack: boolean;
}

type RandomState = Parameters<typeof generatorAt>;

/** A run in a saved world, as JSON. */
export type SavedRun = [
  seed: string,
  ticks: number,
  summedMs: number,
  nextTimerId: number,
  random: RandomState,
  bytes: RandomState | null,
];

const UNKNOWN_TIME =
  'deterministic: the game uses time, but the length of a tick is not known. Give the game an input that ' +
  "ticks steadily, or pass each tick's ms as the fourth argument of step, or say deterministic(game, { fps: 60 }).";

/** The hidden state of one world of a deterministic game: its random numbers, its time and its timers. */
export class GameRun {
  ticks = 0;
  /** Set once the timers have moved to a later world. */
  hasMovedTimers = false;
  /** The sum of the ticks' `ms`, or NaN if a step was given none. */
  private summedMs = 0;
  private bytes: SeededRandom | undefined = undefined;
  private microtasks: (() => void)[] | undefined = undefined;

  constructor(
    readonly settings: RunSettings,
    readonly random: SeededRandom,
    readonly timers = new CallbackTimers(),
  ) {}

  static restore(
    settings: RunSettings,
    [, ticks, summedMs, nextTimerId, random, bytes]: SavedRun,
  ): GameRun {
    const run = new GameRun(settings, generatorAt(...random), new CallbackTimers(nextTimerId));
    run.ticks = ticks;
    run.summedMs = summedMs;
    if (bytes) run.bytes = generatorAt(...bytes);
    return run;
  }

  /** The JSON of a `SavedRun`. Pending timers are not in it. */
  save(): string {
    const { settings, ticks, summedMs, timers, random, bytes } = this;
    return JSON.stringify([settings.seed, ticks, summedMs, timers.nextId, random, bytes]);
  }

  /** In ms since `start`. A timer's callback sees the moment at which it was due. */
  get time(): number {
    if (this.timers.firing) return this.timers.firing.due;
    if (this.ticks === 0) return 0;
    const rate = this.settings.rate();
    if (rate !== 'variable') return timeOfTick(this.ticks, rate);
    if (!(this.summedMs >= 0)) throw new RangeError(UNKNOWN_TIME);
    return this.summedMs;
  }

  get date(): number {
    return this.settings.epoch + this.time;
  }

  /** For `crypto`. It has a generator of its own, so that it leaves the numbers of `Math.random` alone. */
  fill(bytes: Uint8Array): Uint8Array {
    return fillBytes(bytes, (this.bytes ??= seededRandom(`crypto ${this.settings.seed}`)));
  }

  queueMicrotask(task: () => void): void {
    (this.microtasks ??= []).push(task);
  }

  runMicrotasks(): void {
    if (!this.microtasks) return;
    for (const task of this.microtasks) task();
    this.microtasks = undefined;
  }

  /** Moves on by one tick, and fires the timers that fall due on the way. */
  advance(ms: number | undefined): void {
    this.ticks++;
    this.summedMs += ms! >= 0 ? ms! : NaN;
    if (this.timers.pending) this.timers.fireUntil(this.time, () => this.runMicrotasks());
  }

  /** A copy that continues from here. Pending timers cannot be in both, so they move to it. */
  fork(): GameRun {
    const { timers } = this;
    this.hasMovedTimers = !!timers.pending;
    const forkTimers = this.hasMovedTimers ? timers : new CallbackTimers(timers.nextId);
    const fork = new GameRun(this.settings, this.random.clone(), forkTimers);
    fork.ticks = this.ticks;
    fork.summedMs = this.summedMs;
    fork.bytes = this.bytes?.clone();
    return fork;
  }
}
