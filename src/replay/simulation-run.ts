import type { Subscription } from 'rxjs';
import { checkRecording, type Recording } from '../core/events/recording.js';
import { Broadcast } from '../streams/broadcast.js';
import { GameClock, type QueuedAction } from '../time/game-clock.js';
import { Playhead } from '../time/playhead.js';
import { ReplayError, type Simulation } from './simulation.js';

/** How long a pipeline may take to complete after its input has. */
const GRACE_MS = 60_000;

/** One pass of a simulation through a recording, on a clock of its own. */
export class SimulationRun<Event, Frame, State> {
  readonly clock = new GameClock();
  readonly input = new Broadcast<Event>();
  readonly playhead: Playhead<Event>;
  state: State;
  tick = 0;
  isFinished = false;
  inputEndedAt: number | undefined;
  private error: Error | undefined;
  private readonly subscription: Subscription | undefined;

  constructor(
    recording: Recording<Event>,
    simulation: Simulation<Event, Frame, State>,
    afterTick?: (run: SimulationRun<Event, Frame, State>, frame: Frame) => void,
  ) {
    checkRecording(recording);
    this.state = simulation.start(recording.startup);
    this.playhead = new Playhead(recording, this.clock, {
      next: (event): void => this.input.next(event),
      end: (): void => {
        this.inputEndedAt = this.clock.now();
        this.input.complete();
      },
      error: (error): void => this.stop(error),
    });
    this.playhead.play();
    // RxJS would throw a subscriber's exception later, from a timer, where no test can catch it.
    const next = (frame: Frame): void => {
      if (this.isFinished) return;
      try {
        const result = simulation.step(this.state, frame, ++this.tick);
        if (result !== undefined) this.state = result;
        afterTick?.(this, frame);
      } catch (error) {
        this.stop(new ReplayError(this.tick, this.clock.now(), error));
      }
    };
    this.subscription = simulation.input(this.input.stream, this.clock).subscribe({
      next,
      error: (error) => this.stop(new ReplayError(this.tick + 1, this.clock.now(), error)),
      complete: () => this.stop(),
    });
  }

  advanceBy(ms: number): void {
    if (!this.isFinished) this.clock.advanceBy(ms);
    this.throwIfFailed();
  }

  /** Runs from one scheduled instant to the next, so that it stops right at the tick. */
  runToTick(tick: number): void {
    const { clock } = this;
    while (this.tick < tick && !this.isFinished) {
      const next = clock.actions.at(0) as QueuedAction | undefined;
      if (!next) this.stop();
      else if (next.delay <= (this.inputEndedAt ?? Infinity) + GRACE_MS) {
        clock.advanceTo(Math.max(Math.ceil(next.delay), clock.now() + 1));
      } else {
        this.stop(
          new Error(
            'The pipeline does not complete with its input. End it with actionState or takeUntil.',
          ),
        );
      }
    }
    this.throwIfFailed();
  }

  stop(error?: Error): void {
    this.error ??= error;
    this.isFinished = true;
    this.playhead.unsubscribe();
    this.subscription?.unsubscribe();
  }

  private throwIfFailed(): void {
    const { error } = this;
    this.error = undefined;
    if (error) throw error;
  }
}
