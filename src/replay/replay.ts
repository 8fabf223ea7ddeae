import type { Observable } from 'rxjs';
import type { Recording, TapeSink } from '../core/events/recording.js';
import { check, checkCount } from '../core/support/check.js';
import { Broadcast } from '../streams/broadcast.js';
import { SimulationRun } from './simulation-run.js';
import type { Simulation } from './simulation.js';
import { Takeover } from './takeover.js';

/**
 * Plays a recording through a simulation of its own, with the controls of a video player. Going
 * back starts the game afresh and runs it forward, so nothing can stick. Draw `state` beside a
 * live game for a ghost. Whatever makes the game throw throws a `ReplayError`.
 */
export class Replay<Event, Frame, State> {
  isPaused = false;
  speed = 1;
  /** Starts again at the end. */
  loop = false;
  private readonly advances = new Broadcast<void>();
  /** Emits at the start of every `advanceBy`. Poll the pads of a takeover with it. */
  readonly advancing$: Observable<void> = this.advances.stream;
  private run: SimulationRun<Event, Frame, State>;
  private takeover: Takeover<Event> | undefined;

  constructor(
    private played: Recording<Event>,
    private readonly simulation: Simulation<Event, Frame, State>,
  ) {
    this.run = new SimulationRun(played, simulation);
  }

  get state(): State {
    return this.run.world;
  }

  /** How many ticks have run. */
  get tick(): number {
    return this.run.tick;
  }

  /** In ms, up to the recording's duration. */
  get time(): number {
    return Math.min(this.run.clock.now(), this.takeover ? Infinity : this.played.duration);
  }

  get isFinished(): boolean {
    return this.run.isFinished;
  }

  /** What is playing. After a takeover, the old input up to it and the live input since. */
  recording(): Recording<Event> {
    const { played } = this;
    return this.takeover ? { ...played, events: [...played.events], duration: this.time } : played;
  }

  /** Moves on by `ms` of real time. `driveClock(replay)` calls it every frame. */
  advanceBy(ms: number): void {
    check(
      this.speed >= 0 && this.speed < Infinity,
      'Replay: speed',
      'finite and at least 0',
      this.speed,
    );
    this.advances.next();
    if (this.isPaused) return;
    if (this.loop && this.isFinished) this.restart();
    (this.takeover ?? this.run).advanceBy(ms * this.speed);
  }

  /** Runs one tick, even while paused. */
  step(): void {
    this.seek(this.tick + 1);
  }

  /** Goes to just after `tick`, or to the end. 0 is the start. */
  seek(tick: number): void {
    if (tick !== Infinity || this.takeover) checkCount('seek: tick', tick, 0);
    if (tick < this.tick) this.restart();
    // With a variable step a takeover has no timer that ticks, so each tick is made.
    for (let left = tick - this.tick; left > 0 && this.takeover?.advanceBy(); left--);
    this.run.runToTick(tick, !!this.takeover);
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
    if (this.takeover || this.run.inputEndedAt !== undefined) this.reopen();
    const { startup, fps, notes, checksums = [] } = this.played;
    const { events } = (this.takeover = new Takeover(this.run, this.played, live$, sink));
    const kept = checksums.filter(({ tick }) => tick <= this.tick);
    this.played = {
      startup,
      duration: 0,
      events,
      ...(fps && { fps }),
      ...(notes && { notes }),
      ...(kept.length > 0 && { checksums: kept }),
    };
  }

  dispose(): void {
    this.endTakeover();
    this.run.stop();
  }

  private endTakeover(): void {
    this.played = this.recording();
    this.takeover?.end();
    this.takeover = undefined;
  }

  private restart(): void {
    this.dispose();
    this.run = new SimulationRun(this.played, this.simulation);
  }

  /** Runs again to the same point, with input that has not ended. */
  private reopen(): void {
    const { tick, time } = this;
    this.dispose();
    this.run = new SimulationRun(
      { ...this.played, duration: Number.MAX_SAFE_INTEGER },
      this.simulation,
    );
    this.run.runToTick(tick);
    this.run.advanceBy(Math.max(time - this.run.clock.now(), 0));
  }
}
