import type { Subscription } from 'rxjs';
import { OLD_RULES } from '../core/events/old-rules.js';
import { refusePageTape } from '../core/events/page-tapes.js';
import {
  checkRecording,
  Cursor,
  type StreamedRecording,
  type TimedEvent,
} from '../core/events/recording.js';
import { inBatch } from '../core/support/batch.js';
import { messageOf } from '../core/support/result.js';
import { underTerms, type RunTerms } from '../core/support/run-terms.js';
import { Broadcast } from '../streams/broadcast.js';
import { checkDurationLimit } from '../tape/limits.js';
import { currentTick } from '../time/current-tick.js';
import { GameClock, type QueuedAction } from '../time/game-clock.js';
import { Playhead } from '../time/playhead.js';
import type { SimulationOrPipeline } from './game.js';
import { freeWorld, runStart, runStep } from './runner.js';

/** How long a pipeline may go without a tick once its input has ended, or has been taken over. */
const GRACE_MS = 60_000;

/** The game or its pipeline threw during a replay. `cause` is what it threw. */
export class ReplayError extends Error {
  override readonly name = 'ReplayError';

  constructor(
    readonly tick: number,
    readonly time: number,
    cause: unknown,
  ) {
    super(`The game threw at tick ${tick} (${time} ms): ${messageOf(cause)}`, { cause });
  }
}

/** The tape of a takeover has today's rules for its live input, so its first event has those that its world began under. */
export function termsOf({ rules, events }: StreamedRecording<unknown>): RunTerms {
  return {
    rules: rules ?? (new Cursor(events).coming?.event as RunTerms | undefined)?.rules,
    events,
  };
}

/** One pass through a recording, on a clock of its own. Given a pipeline alone, it has no world. */
export class SimulationRun<Event, Frame, World> {
  readonly clock = new GameClock();
  readonly input = new Broadcast<Event>();
  readonly playhead: Playhead<Event>;
  world!: World;
  tick = 0;
  /** How many events had been played when the last tick ran. */
  indexAtTick = 0;
  isFinished = false;
  hasFailed = false;
  inputEndedAt: number | undefined;
  /** The tick that `runToTick` is heading for. */
  private target = Infinity;
  private error: Error | undefined;
  private readonly subscription: Subscription | undefined;

  constructor(
    recording: StreamedRecording<Event>,
    private readonly game: SimulationOrPipeline<Event, Frame, World>,
    afterTick?: (run: SimulationRun<Event, Frame, World>, frame: Frame, ms: number) => void,
    atStart?: (run: SimulationRun<Event, Frame, World>) => void,
  ) {
    checkRecording(recording);
    refusePageTape(recording);
    // The playhead reports NaN and Infinity itself.
    const last = Array.isArray(recording.events)
      ? (recording.events as TimedEvent<Event>[]).at(-1)
      : undefined;
    for (const time of [recording.duration, last?.time ?? 0])
      if (time < Infinity) checkDurationLimit(time);
    const terms = termsOf(recording);
    const hasWorld = 'step' in game;
    if (hasWorld) this.world = runStart(game, recording.startup, terms);
    this.playhead = new Playhead(recording, this.clock, {
      next: (event): void => {
        const { tick } = this;
        this.input.next(event);
        // The next event may make another tick in the same millisecond.
        if (this.tick > tick && this.tick >= this.target) this.playhead.hold();
      },
      end: (): void => {
        this.inputEndedAt = this.clock.now();
        this.input.complete();
      },
      error: (error): void => this.stop(error),
    });
    this.playhead.play();
    // Before subscribing, since a pipeline with `startWith` ticks at once.
    atStart?.(this);
    // RxJS would throw a subscriber's exception later, from a timer, where no test can catch it.
    const next = (frame: Frame): void => {
      if (this.isFinished) return;
      try {
        const { clock } = this;
        // A pipe pauses by subscribing to `ticks` again. Only for an old tape is the pause part of a tick.
        const resumedAt = terms.rules === OLD_RULES ? 0 : (currentTick.beat?.start ?? 0);
        const ms = clock.now() - Math.max(clock.lastTickAt, resumedAt);
        clock.noteTick();
        this.indexAtTick = this.playhead.events.index;
        this.tick++;
        if (hasWorld) this.world = runStep(game, this.world, frame, this.tick, ms, terms);
        afterTick?.(this, frame, ms);
      } catch (error) {
        this.stop(new ReplayError(this.tick, this.clock.now(), error));
      }
    };
    try {
      // An operator may read the tape's rules from `currentTerms` as it is subscribed to.
      this.subscription = underTerms(terms, () =>
        game.input(this.input.stream, this.clock, recording.startup).subscribe({
          next,
          error: (error) => this.stop(new ReplayError(this.tick + 1, this.clock.now(), error)),
          complete: () => this.stop(),
        }),
      );
    } catch (error) {
      this.dispose(true);
      throw error;
    }
    if (this.isFinished) this.subscription.unsubscribe();
  }

  advanceBy(ms: number): void {
    if (ms > 0) this.playhead.carryOn();
    if (!this.isFinished) this.clock.advanceBy(ms);
    this.throwIfFailed();
  }

  /**
   * Runs timer by timer, to the end of the tick's millisecond. With live input, which never ends,
   * it gives up where no tick comes.
   */
  runToTick(tick: number, isLive = false): void {
    inBatch(() => this.runTimersTo(tick, isLive));
    this.throwIfFailed();
  }

  private runTimersTo(tick: number, isLive: boolean): void {
    const { clock, playhead } = this;
    this.target = tick;
    let lastTick = this.tick;
    let lastTickAt = clock.now();
    const hasWork = this.tick < tick;
    if (hasWork) playhead.carryOn();
    while (hasWork && !this.isFinished && !playhead.isHeld) {
      const due = (clock.actions.at(0) as QueuedAction | undefined)?.delay ?? Infinity;
      if (this.tick > lastTick) lastTickAt = clock.now();
      lastTick = this.tick;
      if (this.tick >= tick && due > Math.ceil(clock.now())) break;
      if (isLive && due > lastTickAt + GRACE_MS) break;
      if (due === Infinity) this.stop();
      else if (due <= (this.inputEndedAt ?? Infinity) + GRACE_MS) clock.runNextTimer();
      else {
        const advice = 'End it with actionState or takeUntil.';
        this.stop(new Error(`The pipeline does not complete with its input. ${advice}`));
      }
    }
    this.target = Infinity;
    if (clock.now() % 1) clock.advanceTo(Math.ceil(clock.now()));
  }

  stop(error?: Error): void {
    this.error ??= error;
    this.hasFailed ||= !!error;
    this.isFinished = true;
    this.playhead.unsubscribe();
    this.subscription?.unsubscribe();
  }

  /** Stops, and frees the world. */
  dispose(hasFailed = this.hasFailed): void {
    this.stop();
    if ('step' in this.game) freeWorld(this.game, this.world, hasFailed);
  }

  throwIfFailed(): void {
    const { error } = this;
    this.error = undefined;
    if (error) throw error;
  }
}
