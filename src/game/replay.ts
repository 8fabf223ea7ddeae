import { Observable, type SchedulerLike, type Subscriber } from 'rxjs';
import {
  inMemory,
  type Recording,
  type StreamedRecording,
  type TapeSink,
} from '../core/events/recording.js';
import { check, checkCount } from '../core/support/check.js';
import { Broadcast } from '../streams/broadcast.js';
import { Alarm } from '../time/alarm.js';
import type { Simulation } from './game.js';
import { checkGame } from './runner.js';
import { SimulationRun } from './simulation-run.js';
import { Takeover } from './takeover.js';
import { drain, Timeline } from './timeline.js';

export interface ReplayOptions {
  /**
   * With the game's `clone`, the most copies of the world to keep. They are 600 ticks apart, and
   * twice as far each time that this is reached. Default: 4,096, which is 11 hours at 60 ticks a second.
   */
  readonly maxCopies?: number;
}

/** How long one slice of a seek may keep the page busy, and its limit on a scheduler whose time stands still. */
const SLICE_MS = 10;
const MAX_YIELDS_PER_SLICE = 100;

/**
 * Plays a recording through a simulation of its own, with the controls of a video player. Going
 * back runs the game forward from a copy, or from its start if it has none, so nothing can stick.
 * Copies need `clone`, and none is made while a callback timer is pending.
 * Draw `state` beside a live game for a ghost. Whatever makes the game throw throws a `ReplayError`.
 */
export class Replay<Event, Frame, State> {
  isPaused = false;
  speed = 1;
  /** Starts again at the end. */
  loop = false;
  private readonly advances = new Broadcast<void>();
  /** Emits at the start of every `advanceBy`. Poll the pads of a takeover with it. */
  readonly advancing$: Observable<void> = this.advances.stream;
  private readonly timeline: Timeline<Event, Frame, State>;
  private takeover: Takeover<Event> | undefined;
  private knownLength: number | undefined;
  private slicedSeek: Subscriber<number> | undefined;
  private isDisposed = false;

  constructor(
    recording: StreamedRecording<Event>,
    private readonly simulation: Simulation<Event, Frame, State>,
    { maxCopies = 4096 }: ReplayOptions = {},
  ) {
    checkGame('Replay', simulation, 'input');
    checkCount('Replay: maxCopies', maxCopies, 2);
    this.timeline = new Timeline(recording, simulation, maxCopies);
  }

  get state(): State {
    return this.timeline.world;
  }

  /** How many ticks have run. */
  get tick(): number {
    return this.timeline.tick;
  }

  /** How many ticks the recording has. The first reading runs the input pipeline through it, without the game. */
  get length(): number {
    if (this.takeover) return this.tick;
    if (this.knownLength === undefined) {
      const input = this.simulation.input.bind(this.simulation);
      const run = new SimulationRun(this.timeline.recording, { input });
      run.runToTick(Infinity);
      this.knownLength = run.tick;
    }
    return this.knownLength;
  }

  /** In ms, up to the recording's duration. */
  get time(): number {
    const { time, recording } = this.timeline;
    const end = this.takeover ? Infinity : recording.duration;
    return Math.min(this.timeline.isDetached ? Math.round(time) : time, end);
  }

  get isFinished(): boolean {
    return this.isDisposed || this.timeline.isFinished;
  }

  /** What is playing. After a takeover, the old input up to it and the live input since. */
  recording(): Recording<Event> {
    const { recording } = this.timeline;
    if (this.takeover)
      return { ...inMemory(recording), events: [...recording.events], duration: this.time };
    return inMemory(recording);
  }

  /** Moves on by `ms` of real time. `driveClock(replay)` calls it every frame. */
  advanceBy(ms: number): void {
    const { speed } = this;
    check(speed >= 0 && speed < Infinity, 'Replay: speed', 'finite and at least 0', speed);
    this.advances.next();
    if (this.isPaused || this.slicedSeek?.closed === false) return;
    if (this.loop && this.isFinished) this.seek(0);
    if (!this.isDisposed) (this.takeover ?? this.timeline).advanceBy(ms * this.speed);
  }

  /** Runs one tick, even while paused. */
  step(): void {
    this.seek(this.tick + 1);
  }

  /** Goes to just after `tick`, or to the end. 0 is the start. */
  seek(tick: number): void {
    this.checkTarget(tick);
    drain(this.startSeek(tick));
  }

  /**
   * `seek` in slices of about 10 ms, so that the page stays alive. It emits its progress, from 0 to 1.
   * Unsubscribing, or any other seek, leaves the replay where it has got to. Playing waits meanwhile.
   */
  seekInSlices(tick: number, scheduler: SchedulerLike): Observable<number> {
    this.checkTarget(tick);
    return new Observable<number>((subscriber) => {
      const work = this.startSeek(tick);
      const slice = (): void => {
        const until = scheduler.now() + SLICE_MS;
        let last = work.next();
        for (
          let count = 1;
          !last.done && count < MAX_YIELDS_PER_SLICE && scheduler.now() < until;
          count++
        )
          last = work.next();
        subscriber.next(last.done ? 1 : last.value);
        if (last.done) subscriber.complete();
        else alarm.set(0);
      };
      const alarm = new Alarm(scheduler, () => {
        try {
          slice();
        } catch (error) {
          subscriber.error(error);
        }
      });
      this.slicedSeek = subscriber;
      subscriber.add(alarm);
      alarm.set(0);
    });
  }

  rewind(ticks: number): void {
    checkCount('rewind: ticks', ticks, 0);
    this.seek(Math.max(this.tick - ticks, 0));
  }

  /**
   * Cancels what the recording holds, and plays on with live input from this tick, even out of a
   * pause or a capture. The sink gets the whole run from its start. Going back, or `dispose`, ends the takeover and the sink.
   */
  takeOver(live$: Observable<Event>, sink?: TapeSink<Event>): void {
    const { timeline, time } = this;
    this.slicedSeek?.complete();
    if (this.takeover || timeline.isDetached || timeline.run.inputEndedAt !== undefined) {
      this.endTakeover();
      timeline.reopen(time);
    }
    this.isDisposed = false;
    this.knownLength = undefined;
    timeline.history?.forgetAfter(this.tick);
    const { startup, fps, notes, checksums = [] } = timeline.recording;
    this.takeover = new Takeover(timeline.run, timeline.recording, live$, sink);
    const { events } = this.takeover;
    const kept = [...checksums].filter(({ tick }) => tick <= this.tick);
    timeline.recording = {
      startup,
      duration: 0,
      events,
      ...(fps && { fps }),
      ...(notes && { notes }),
      ...(kept.length > 0 && { checksums: kept }),
    };
  }

  /** Stops. If the game has `free`, that is called for `state` and for every copy. */
  dispose(): void {
    this.slicedSeek?.complete();
    this.endTakeover();
    this.timeline.abandonPipeline();
    this.timeline.free();
    this.isDisposed = true;
  }

  private checkTarget(tick: number): void {
    if (tick !== Infinity || this.takeover) checkCount('seek: tick', tick, 0);
  }

  private startSeek(tick: number): Iterator<number, void> {
    this.slicedSeek?.complete();
    if (tick < this.tick) {
      this.endTakeover();
      this.isDisposed = false;
    }
    if (this.isDisposed) return [].values();
    // With a variable step a takeover has no timer that ticks, so each tick is sent as a command.
    for (let left = tick - this.tick; left > 0; left--) if (!this.takeover?.advanceBy()) break;
    return this.timeline.seek(tick, !!this.takeover);
  }

  private endTakeover(): void {
    if (!this.takeover) return;
    this.timeline.recording = this.recording();
    this.takeover.end();
    this.takeover = undefined;
    this.timeline.abandonPipeline();
  }
}
