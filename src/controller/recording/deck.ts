import type { Subscription } from 'rxjs';
import { deliberateTest } from '../../core/controls/control-kind.js';
import type { Device } from '../../core/controls/controls.js';
import type { ActionEvent, RawInput } from '../../core/events/events.js';
import type { StreamedRecording, TapeSink } from '../../core/events/recording.js';
import type { Frame } from '../../core/frames/action-state.js';
import { eventsBetween, levelsOf, type ActionLevel } from '../../core/frames/levels.js';
import { Broadcast } from '../../streams/broadcast.js';
import type { Stage } from '../../streams/stage.js';
import type { Command } from '../../tape/command-codec.js';
import { eventOfCommand } from '../../tape/commands.js';
import type { GameClock } from '../../time/game-clock.js';
import { Recorder } from '../../time/recorder.js';
import { Engine } from '../pipeline/engine.js';
import type { Outlet } from '../pipeline/outlet.js';
import type { Player } from '../pipeline/player.js';
import { MASTER, type PipelineSetup, type RunSetup } from '../pipeline/setup.js';
import type { HandOver } from './hand-over.js';
import { Playback } from './playback.js';

/** Who hears what a deck plays: the game's handlers. */
export interface Audience {
  /** The frame of the last tick that was not paused. */
  readonly gameFrame: Frame;
  readonly wantsHolds: boolean;
  action(
    event: ActionEvent | undefined,
    own: ActionEvent | undefined,
    state: string,
    outlet?: Outlet,
  ): void;
  hold(event: ActionEvent, state: string): void;
  tick(frame: Frame, isPaused: boolean, tick: number, ms: number): void;
  fail(error: unknown): void;
}

/**
 * Holds a controller's live engine, records what goes into it, and can put a playback in its place.
 * It does what it is told at once: the gate has decided whether and when.
 */
export class Deck {
  /** All that the live engine gets, as a tape would hold it. */
  readonly raw = new Broadcast<RawInput>();
  /** Emits when the live engine's layers may have changed. */
  readonly routings = new Broadcast<void>();
  live: Engine;
  playback: Playback | undefined;
  recorder: Recorder<RawInput> | undefined;
  /** The device that a hand last worked. It is kept here so that a prompt is right from the start. */
  usedDevice: Device | undefined = undefined;
  private readonly isDeliberate = deliberateTest();
  private lastTickAt = 0;
  private readonly setup: RunSetup;

  constructor(
    setup: PipelineSetup,
    private readonly clock: GameClock,
    private readonly gate: {
      readonly stage: Stage<unknown>;
      onBehalfOf(isReplay: boolean, work: () => void): void;
    },
    private readonly audience: Audience,
  ) {
    this.setup = { ...setup, stage: gate.stage, scheduler: clock };
    this.live = this.startEngine();
  }

  /** The engine whose ticks the game gets. */
  get current(): Engine {
    return this.playback?.engine ?? this.live;
  }

  readonly input = (event: RawInput): void => {
    if (event.device !== this.usedDevice && event.value >= 0.5 && this.isDeliberate(event))
      this.usedDevice = event.device;
    this.recorder?.write(event);
    this.live.input(event);
    this.raw.next(event);
  };

  readonly command = (command: Command): void => {
    this.recorder?.write(eventOfCommand(command));
    this.live.obey(command);
    if (this.raw.isObserved) this.raw.next(eventOfCommand(command));
  };

  /** Starts a new engine, since a replay could never join the ticks and timers of the old one. */
  record(sink: TapeSink<RawInput>, handOver: HandOver): void {
    this.stop();
    const old = this.live;
    const recorder = (this.recorder = new Recorder(sink, this.clock));
    old.dispose();
    const next = this.startEngine();
    const amends = handOver(old, next, (step) => {
      recorder.write('control' in step ? step : eventOfCommand(step));
      if ('control' in step) next.input(step);
      else next.obey(step);
    });
    this.live = next;
    this.routings.next();
    amends.forEach((events, index) =>
      this.tellChanges(next, old.players[index], next.players[index], events),
    );
  }

  /** `lifetime` is ended when the playback is. */
  play(recording: StreamedRecording<RawInput>, lifetime: Subscription): void {
    this.stop();
    this.silence(this.live);
    this.playback = new Playback(this.startEngine(), recording, this.gate.stage, lifetime, {
      stop: (): void => this.stopPlayback(),
      fail: (error): void => this.audience.fail(error),
    });
    for (const engine of [this.live, this.current]) {
      engine.actionListener = {
        action: (event, own, state, { owner = state }): void => {
          const heard = this.isHeard(engine, own.delta ? state : owner) ? event : undefined;
          const ownHeard = this.isHeard(engine, state) ? own : undefined;
          this.tell(engine, () => this.audience.action(heard, ownHeard, state));
        },
      };
    }
    this.playback.start();
  }

  /** Ends the recording or the playback. */
  stop(): void {
    this.stopRecording();
    this.stopPlayback();
  }

  dispose(): void {
    this.stopRecording();
    this.playback = undefined;
    this.live.dispose();
  }

  private stopRecording(): void {
    const { recorder } = this;
    this.recorder = undefined;
    recorder?.end();
  }

  private stopPlayback(): void {
    const { playback, audience } = this;
    if (!playback) return;
    const { players } = this.live;
    this.silence(playback.engine);
    this.playback = undefined;
    this.live.actionListener = audience;
    playback.lifetime.unsubscribe();
    players.forEach((player, index) => {
      const seen = levelsOf(audience.gameFrame.parts?.[index] ?? audience.gameFrame);
      player.showNext(eventsBetween(seen, player.levels(), 'playback'));
      player.setMasterAlone(false);
    });
  }

  /** Takes the game's actions from an engine, and tells the handlers how the next one's differ. */
  private silence(engine: Engine): void {
    engine.players.forEach((player, index) => {
      const live = this.live.players[index];
      player.setMasterAlone(true);
      const events = eventsBetween(
        player.levels(),
        player === live ? new Map<string, ActionLevel>() : live.levels(),
        'playback',
      );
      this.tellChanges(engine, player, live, events, MASTER);
    });
  }

  /** Tells the handlers of events that no state made, and that lead from one player's levels to another's. */
  private tellChanges(
    engine: Engine,
    from: Player,
    to: Player,
    events: readonly ActionEvent[],
    exceptOf?: string,
  ): void {
    for (const change of events) {
      const state = (change.value ? to : from).stateOf(change.action);
      const event = from.host.mark?.(change) ?? change;
      if (state !== exceptOf) this.tell(engine, () => this.audience.action(event, event, state));
    }
  }

  private tell(engine: Engine, callHandlers: () => void): void {
    this.gate.onBehalfOf(engine !== this.live, callHandlers);
  }

  /** During a playback the master state is the watcher's, and all the others are the tape's. */
  private isHeard(engine: Engine, state: string): boolean {
    return !this.playback || (engine === this.live) === (state === MASTER);
  }

  private tellHolds(engine: Engine): void {
    for (const player of engine.players) {
      for (const hold of player.holds()) {
        const state = player.stateOf(hold.action);
        const event = player.host.mark?.(hold) ?? hold;
        if (this.isHeard(engine, state)) this.tell(engine, () => this.audience.hold(event, state));
      }
    }
  }

  private tellTick({ isPaused, tickCount }: Engine, frame: Frame): void {
    const ms = this.clock.now() - this.lastTickAt;
    this.lastTickAt += ms;
    this.audience.tick(frame, isPaused, tickCount, ms);
  }

  /** Apart from its caller, which would otherwise allocate the closure's context at every tick. */
  private tickInPlayback(engine: Engine, frame: Frame): void {
    if (engine !== this.live) this.tell(engine, () => this.tellTick(engine, frame));
  }

  private startEngine(): Engine {
    const { audience } = this;
    this.lastTickAt = this.clock.now();
    const engine: Engine = new Engine(this.setup, {
      tick: (frame): void => {
        if (audience.wantsHolds) this.tellHolds(engine);
        if (this.playback) this.tickInPlayback(engine, frame);
        else this.tellTick(engine, frame);
      },
      routed: (): void => this.routings.next(),
    });
    engine.actionListener = audience;
    return engine;
  }
}
