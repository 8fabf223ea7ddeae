import { Subscriber, Subscription } from 'rxjs';
import { Stage } from '../../streams/stage.js';
import type { ActionEvent, RawInput } from '../../core/events/events.js';
import type { Recording, TapeSink } from '../../core/events/recording.js';
import type { Alarm } from '../../time/alarm.js';
import { Broadcast } from '../../streams/broadcast.js';
import type { GameClock } from '../../time/game-clock.js';
import { inputAlarm, isTimerDue } from '../../time/input-alarm.js';
import { Engine, type EngineSetup } from '../pipeline/engine.js';
import { handOver } from './hand-over.js';
import type { Handlers } from '../live/handlers.js';
import { eventsBetween, levelsOf, type Levels } from '../../core/frames/levels.js';
import { MASTER } from '../pipeline/options.js';
import { Playing } from './playback.js';

/** Runs a controller's live engine, records its input, and puts a replay in its place. */
export class Session {
  readonly raw = new Broadcast<RawInput>();
  readonly stage: Stage<unknown>;
  live: Engine;
  playing: Playing | undefined;
  sink: TapeSink<RawInput> | undefined;
  /** A replayed game makes its calls again, and the tape already has them. */
  isInReplay = false;
  /** An error that has stopped the pipeline for good. */
  private failure: { readonly cause: unknown } | undefined;
  private lastTickAt = 0;
  private readonly setup: EngineSetup;
  private readonly waiting: (() => void)[] = [];
  private readonly alarm: Alarm;

  constructor(
    setup: Omit<EngineSetup, 'stage' | 'scheduler'>,
    private readonly clock: GameClock,
    private readonly handlers: Handlers,
  ) {
    const ignore = (): void => undefined;
    this.stage = new Stage(
      new Subscriber({
        next: ignore,
        complete: ignore,
        error: (cause: unknown) => (this.failure = { cause }),
      }),
    );
    this.setup = { ...setup, stage: this.stage, scheduler: clock };
    this.alarm = inputAlarm(clock, () => this.runWaiting());
    this.live = this.startEngine();
    this.stage.out.add(
      new Subscription(() => {
        this.alarm.unsubscribe();
        this.stopRecording();
        this.endPlayback();
        this.live.dispose();
        for (const stream of [this.raw, handlers.actions, handlers.states]) stream.complete();
      }),
    );
  }

  get current(): Engine {
    return this.playing?.engine ?? this.live;
  }

  readonly input = (event: RawInput): void => {
    this.sink?.write(this.clock.now() - this.live.startedAt, event);
    this.live.input(event);
    this.raw.next(event);
  };

  /** Sends input that the game's code made. During a playback, only the tape may steer. */
  send(event: RawInput, steers: boolean): void {
    if (this.isInReplay) return;
    this.change(() => {
      if (!steers || !this.playing) this.input(event);
    });
  }

  /** Runs `work` after the current event or tick and the timers of its instant, as a replay would. */
  change(work: () => void): void {
    if (this.stage.out.closed) return;
    this.waiting.push(work);
    if (isTimerDue(this.clock)) this.alarm.set(0);
    else this.runWaiting();
  }

  /** Starts a new run, since a replay could never join the ticks and timers of the old one. */
  record(sink: TapeSink<RawInput>): void {
    this.stop();
    const old = this.live;
    const start = this.clock.now();
    let end: number | undefined;
    sink.start?.(() => (end ?? this.clock.now()) - start);
    this.sink = {
      write: (time, event): void => sink.write(time, event),
      end: (duration): void => {
        end = start + duration;
        sink.end?.(duration);
      },
    };
    old.dispose();
    this.live = this.startEngine();
    const prime = (event: RawInput): void => {
      sink.write(0, event);
      this.live.input(event);
    };
    for (const event of handOver(old, this.live, prime)) {
      this.handlers.action(event, old.stateOf(event.action));
    }
  }

  /** Ends the recording or the playback. */
  stop(): void {
    this.stopRecording();
    this.stopPlayback();
  }

  /** After an error that stopped the pipeline, every call throws it. */
  rethrow(): void {
    this.handlers.rethrow();
    if (this.failure) throw this.failure.cause;
  }

  dispose(): void {
    this.stage.out.unsubscribe();
  }

  private stopRecording(): void {
    const { sink } = this;
    this.sink = undefined;
    sink?.end?.(this.clock.now() - this.live.startedAt);
  }

  play(recording: Recording<RawInput>, onEnd: () => void): void {
    this.stop();
    this.live.setMasterAlone(true);
    this.reportChange(this.live, new Map());
    this.playing = new Playing(this.startEngine(), recording, onEnd, {
      stop: (): void => this.stopPlayback(),
      fail: (error): void => this.handlers.fail(error),
    });
    this.playing.start();
  }

  private stopPlayback(): void {
    const { playing, live, handlers } = this;
    if (!playing) return;
    this.isInReplay = true;
    this.reportChange(playing.engine, live.levels());
    this.isInReplay = false;
    this.endPlayback();
    live.showNext(eventsBetween(levelsOf(handlers.gameState), live.levels(), 'playback'));
    live.setMasterAlone(false);
  }

  private endPlayback(): void {
    const { playing } = this;
    this.playing = undefined;
    playing?.dispose();
  }

  /** Tells the handlers what differs when another engine takes over. The master stays live. */
  private reportChange(from: Engine, to: Levels): void {
    for (const event of eventsBetween(from.levels(), to, 'playback')) {
      const state = from.stateOf(event.action);
      if (state !== MASTER) this.handlers.action(event, state);
    }
  }

  private runWaiting(): void {
    // A call that is refused, such as recording to a used tape, must not stop the controller.
    const attempt = (work: () => void): void => {
      try {
        work();
      } catch (error) {
        this.handlers.fail(error);
      }
    };
    for (const work of this.waiting.splice(0)) this.stage.run(attempt, work);
  }

  private report(engine: Engine, event: ActionEvent, state: string): void {
    // The master state belongs to whoever is watching: a replay must not press its keys.
    const isReplayed = engine !== this.live;
    if (isReplayed === (state === MASTER)) return;
    this.isInReplay = isReplayed;
    this.handlers.action(event, state);
    this.isInReplay = false;
  }

  private startEngine(): Engine {
    const { handlers } = this;
    this.lastTickAt = this.clock.now();
    const engine: Engine = new Engine(this.setup, {
      handlersOf: (action) => handlers.listOf(action),
      action: (event, outlet): void => {
        if (this.playing) this.report(engine, event, outlet.state);
        else handlers.action(event, outlet.state, outlet.handlers);
      },
      tick: (state): void => {
        if (engine !== this.current) return;
        const ms = this.clock.now() - this.lastTickAt;
        this.lastTickAt += ms;
        this.isInReplay = engine !== this.live;
        handlers.tick(state, engine.isPaused, engine.tickCount, ms);
        this.isInReplay = false;
        if (this.playing?.hasInputEnded) this.stopPlayback();
      },
    });
    return engine;
  }
}
