import { Subscriber, Subscription } from 'rxjs';
import { Stage } from '../../operators/support/stage.js';
import type { ActionEvent, RawInput } from '../core/events.js';
import type { Recording, TapeSink } from '../core/recording.js';
import type { Alarm } from '../time/alarm.js';
import { Broadcast } from '../time/broadcast.js';
import type { GameClock } from '../time/game-clock.js';
import { inputAlarm, isTimerDue } from '../time/input-alarm.js';
import { Playhead } from '../time/playhead.js';
import { Engine, type EngineSetup } from './engine.js';
import { handOver } from './hand-over.js';
import type { Handlers } from './handlers.js';
import { MASTER } from './options.js';

interface Playing {
  readonly engine: Engine;
  readonly playhead: Playhead<RawInput>;
  readonly recording: Recording<RawInput>;
  readonly onEnd: () => void;
  hasInputEnded: boolean;
}

/** Runs a controller's live engine, records its input, and puts a replay in its place. */
export class Session {
  readonly raw = new Broadcast<RawInput>();
  readonly stage: Stage<unknown>;
  live: Engine;
  playing: Playing | undefined;
  sink: TapeSink<RawInput> | undefined;
  /** A replayed game makes its calls again, and the tape already has them. */
  isInReplay = false;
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
        error: (error: unknown) => handlers.fail(error),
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

  /** Sends input that the game's code made. */
  send(event: RawInput): void {
    if (!this.isInReplay) this.change(() => this.input(event));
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

  dispose(): void {
    this.stage.out.unsubscribe();
  }

  /** When the playback next comes to this command, or else to its end. */
  nextReplayed({ id }: RawInput): number {
    if (!this.playing) return 0;
    const { playhead, recording, engine } = this.playing;
    let { index } = playhead;
    while (index < recording.events.length && recording.events[index].event.id !== id) index++;
    return engine.startedAt + (recording.events.at(index)?.time ?? recording.duration);
  }

  private stopRecording(): void {
    const { sink } = this;
    this.sink = undefined;
    sink?.end?.(this.clock.now() - this.live.startedAt);
  }

  play(recording: Recording<RawInput>, onEnd: () => void): void {
    this.stop();
    this.live.setMasterAlone(true);
    const engine = this.startEngine();
    const { stage } = this;
    const feed = (event: RawInput): void => {
      if (this.playing === playing) engine.input(event);
    };
    const finish = (): void => {
      playing.hasInputEnded = true;
      if (this.playing === playing && !engine.awaitsTick) this.stopPlayback();
    };
    const playhead = new Playhead(recording, this.clock, {
      next: (event): void => stage.run(feed, event),
      end: (): void => stage.run(finish, undefined),
      error: (error): void => {
        this.handlers.fail(error);
        stage.run(finish, undefined);
      },
    });
    const playing: Playing = (this.playing = {
      engine,
      playhead,
      recording,
      onEnd,
      hasInputEnded: false,
    });
    playhead.play();
  }

  private stopPlayback(): void {
    const { playing } = this;
    if (!playing) return;
    const endings = playing.engine.levels().cancellations('playback');
    for (const event of endings)
      this.report(playing.engine, event, playing.engine.stateOf(event.action));
    this.endPlayback();
    this.live.showNext(endings);
    this.live.setMasterAlone(false);
  }

  private endPlayback(): void {
    const { playing } = this;
    this.playing = undefined;
    playing?.playhead.unsubscribe();
    playing?.engine.dispose();
    playing?.onEnd();
  }

  private runWaiting(): void {
    for (const work of this.waiting.splice(0)) this.stage.run(work, undefined);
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
      reporterOf: (action, state) => {
        const list = handlers.listOf(action);
        return (event): void =>
          this.playing ? this.report(engine, event, state) : handlers.action(event, state, list);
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
