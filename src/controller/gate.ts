import { noop, Subscriber, type Observable, type Subscription } from 'rxjs';
import { Stage } from '../streams/stage.js';
import type { Command } from '../tape/command-codec.js';
import type { GameClock } from '../time/game-clock.js';

/**
 * Who makes a call: the game while it is `live`, code that is `watching` a playback, such as a
 * handler of the master state, or a handler that the playback has `replayed`.
 */
export type Caller = 'live' | 'watching' | 'replayed';

export type Call =
  Command['type'] | 'trigger' | 'release' | 'record' | 'play' | 'stop' | 'reloadDevices';

const LIVE: readonly Caller[] = ['live'];
const UNLESS_REPLAYED: readonly Caller[] = ['live', 'watching'];
const ANYONE: readonly Caller[] = ['live', 'watching', 'replayed'];

/**
 * Whose calls reach the live engine. Anyone else's are ignored: the tape holds the original calls,
 * and its commands all go to the playback's own engine, never to the live one.
 */
const ALLOWED_CALLERS: Record<Call, readonly Caller[]> = {
  // These steer the game, which during a playback is for the tape to do.
  enter: LIVE,
  leave: LIVE,
  remove: LIVE,
  pause: LIVE,
  resume: LIVE,
  reset: LIVE,
  trigger: LIVE,
  tick: LIVE,
  players: LIVE,
  message: LIVE,
  // A capture's outcome is on the tape too, and a live key must not be bound in its place.
  block: LIVE,
  // These prepare the live game for after the playback, or end that.
  define: UNLESS_REPLAYED,
  release: UNLESS_REPLAYED,
  record: UNLESS_REPLAYED,
  play: UNLESS_REPLAYED,
  stop: UNLESS_REPLAYED,
  // A capture that began before the playback must end, whoever ends it.
  unblock: ANYONE,
  reloadDevices: ANYONE,
  // Only the start of a recording makes these.
  prime: [],
  begin: [],
};

/**
 * The one way into a controller, for calls and for devices. It decides whose calls count, and runs
 * them where a replay will: after the current event, and after the timers of the instant.
 */
export class Gate {
  readonly stage: Stage<unknown>;
  /** The playback that will be on once the waiting calls have run. It is closed when it ends. */
  playback: Subscription | undefined;
  private isReplaying = false;
  private readonly deferred: (() => void)[] = [];

  /** `onFailure` gets an error that has stopped the pipeline for good. */
  constructor(
    private readonly clock: GameClock,
    private readonly onRefusal: (error: unknown) => void,
    onFailure: (error: unknown) => void,
  ) {
    this.stage = new Stage(new Subscriber({ next: noop, complete: noop, error: onFailure }));
  }

  get caller(): Caller {
    if (this.isReplaying) return 'replayed';
    return this.playback && !this.playback.closed ? 'watching' : 'live';
  }

  allows(call: Call): boolean {
    return ALLOWED_CALLERS[call].includes(this.caller);
  }

  /**
   * Returns whether the caller may make the call. If so, `prepare` runs at once, so that a mistake
   * throws at the call, and the work that it returns is queued.
   */
  pass(call: Call, prepare: () => () => void): boolean {
    if (!this.allows(call) || this.stage.out.closed) return false;
    this.inTurn(this.attempt, prepare());
    return true;
  }

  /** Feeds a source's events to `deliver`, through the same queue. */
  admit<T>(source: Observable<T>, deliver: (event: T) => void): Subscription {
    return this.stage.listenAtOnce(source, (event) => this.inTurn(deliver, event), noop);
  }

  /** Runs handlers for a playback, or for the live game. Their calls are judged accordingly. */
  onBehalfOf(isReplay: boolean, callHandlers: () => void): void {
    const before = this.isReplaying;
    this.isReplaying = isReplay;
    callHandlers();
    this.isReplaying = before;
  }

  private inTurn<T>(handle: (value: T) => void, value: T): void {
    if (this.clock.isInTimer) this.defer(handle, value);
    else this.stage.run(handle, value);
  }

  /** Separate from `inTurn`, which would otherwise allocate the closure's context for every event. */
  private defer<T>(handle: (value: T) => void, value: T): void {
    const { stage, deferred } = this;
    if (deferred.push(() => stage.run(handle, value)) > 1) return;
    // They join the stage's queue together, so that what the first one causes comes after the last.
    this.clock.afterTimers(() =>
      stage.run(() => deferred.splice(0).forEach((join) => join()), undefined),
    );
  }

  /** A call that is refused late, such as recording to a used tape, must not stop the controller. */
  private readonly attempt = (work: () => void): void => {
    try {
      work();
    } catch (error) {
      this.onRefusal(error);
    }
  };
}
