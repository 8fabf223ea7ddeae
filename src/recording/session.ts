import type { Subscription } from 'rxjs';
import { cancelInput, type ActionEvent, type RawInput } from '../core/events/events.js';
import type { StreamedRecording, TapeSink } from '../core/events/recording.js';
import type { Frame } from '../core/frames/action-state.js';
import { eventsBetween, levelsOf, type ActionLevel } from '../core/frames/levels.js';
import { MASTER } from '../core/layers/input-states.js';
import { DeviceInUse } from '../core/hardware/device-in-use.js';
import { Broadcast } from '../streams/broadcast.js';
import type { Stage } from '../streams/stage.js';
import type { Command } from '../tape/command-codec.js';
import { eventOfCommand } from '../tape/commands.js';
import type { GameClock } from '../time/game-clock.js';
import { Recorder } from '../time/recorder.js';
import { Engine } from '../engine/engine.js';
import { PlaybackInteractions } from '../engine/interaction-table.js';
import type { ActionChannel } from '../engine/action-channel.js';
import type { Player } from '../engine/player.js';
import type { PipelineSetup, RunSetup } from '../engine/setup.js';
import type { HandOver, Step } from './hand-over.js';
import { KeyFilter } from './key-filter.js';
import { Playback } from './playback.js';

/** Gets a session's actions and ticks. `Handlers` passes them on to the game. */
export interface SessionListener {
  /** The frame of the last tick that was not paused. */
  readonly gameFrame: Frame;
  readonly wantsHolds: boolean;
  readonly hasCrashed: boolean;
  readonly pauseKeys: Record<'live' | 'replayed', { has(action: string): boolean }>;
  action(
    event: ActionEvent | undefined,
    own: ActionEvent | undefined,
    state: string,
    channel?: ActionChannel,
  ): void;
  hold(event: ActionEvent, state: string): void;
  /** `polled` differs from `frame` in a pause, where it lacks the game's actions. */
  tick(frame: Frame, polled: Frame, isPaused: boolean, tick: number, ms: number): void;
  fail(error: unknown): void;
}

const polledOf = ({ group, players, player }: Engine): Frame =>
  group?.frameOf(players.map(({ pausedGame }) => pausedGame!.polled)) ?? player.pausedGame!.polled;

/**
 * Connects a controller's input to its handlers. It owns the live engine and writes what goes into
 * it to the tape. During a playback it runs a second engine, whose output takes the live one's
 * place. Its methods act at once: the `Gate` has already decided whether and when.
 */
export class Session {
  /** All live input and commands, with the keys that a tape leaves out. */
  readonly raw = new Broadcast<RawInput>();
  /** Emits when states, seats or blocks may have changed. */
  readonly changes = new Broadcast<void>();
  /** Emits when the pads or the device in use have. With several players that can be at every press. */
  readonly deviceChanges = new Broadcast<void>();
  readonly devices = new DeviceInUse();
  live: Engine;
  playback: Playback | undefined;
  recorder: Recorder<RawInput> | undefined;
  /** The `through` of each state that a handler has added during the latest playback. */
  replayedInteractions: PlaybackInteractions | undefined = undefined;
  private readonly keys = new KeyFilter((step) => this.send(step));
  private lastTickAt = 0;
  private readonly setup: RunSetup;

  constructor(
    setup: PipelineSetup,
    private readonly clock: GameClock,
    private readonly gate: {
      readonly stage: Stage<unknown>;
      onBehalfOf(isReplay: boolean, work: () => void): void;
    },
    private readonly listener: SessionListener,
  ) {
    this.setup = { ...setup, stage: gate.stage, scheduler: clock };
    this.live = this.startEngine();
  }

  /** The engine whose ticks the game gets. */
  get current(): Engine {
    return this.playback?.engine ?? this.live;
  }

  readonly input = (event: RawInput): void => {
    const hasDeviceChanged = this.devices.input(event);
    this.feed(event);
    this.raw.next(event);
    if (hasDeviceChanged) this.deviceChanges.next();
  };

  readonly command = (command: Command): void => {
    this.send(command);
    this.keys.sendWhatIsUsed();
    if (this.raw.isObserved) this.raw.next(eventOfCommand(command));
  };

  /** First cancels the key that ends the pause, or in a game with `resume: true` it would begin the next. */
  resume(isFromTick: boolean): void {
    const keys = this.live.players.flatMap(
      ({ pausedGame }) => pausedGame?.wouldRepress(isFromTick) ?? [],
    );
    for (const key of keys) this.feed(cancelInput(key, 'layer'));
    this.setPaused('resume');
  }

  /** A pause key that stayed toggled on would make no press the next time. A replay has no handlers, so the command lists those keys. */
  setPaused(type: 'pause' | 'resume'): void {
    const unlatch = this.live.players
      .flatMap((player) => player.allStates())
      .flatMap(({ definition }) => definition.toggles ?? [])
      .filter((action) => this.listener.pauseKeys.live.has(action));
    this.command(unlatch.length > 0 ? { type, unlatch } : { type });
  }

  /** Starts a new engine, since a replay could never join the ticks and timers of the old one. */
  record(sink: TapeSink<RawInput>, handOver: HandOver): void {
    this.stop();
    const old = this.live;
    this.recorder = new Recorder(sink, this.clock);
    for (const { pausedGame } of old.players) pausedGame?.releaseAll();
    old.dispose();
    const next = this.startEngine();
    const corrections = this.keys.start(old, next, () =>
      handOver(old, next, (step) => this.send(step, next)),
    );
    this.live = next;
    this.changes.next();
    corrections.forEach((events, index) =>
      this.emitChanges(next, old.players[index], next.players[index], events),
    );
  }

  /** `lifetime` is ended when the playback is. */
  play(recording: StreamedRecording<RawInput>, lifetime: Subscription): void {
    this.stop();
    this.mute(this.live);
    this.replayedInteractions = new PlaybackInteractions(this.setup.interactions);
    this.playback = new Playback(
      this.startEngine(this.replayedInteractions),
      recording,
      this.gate.stage,
      lifetime,
      {
        stop: (): void => this.stopPlayback(),
        fail: (error): void => this.listener.fail(error),
      },
    );
    for (const engine of [this.live, this.current]) {
      engine.actionListener = {
        action: (event, own, state, { owner = state }): void => {
          const heard = this.isHeard(engine, own.delta ? state : owner) ? event : undefined;
          const ownHeard = this.isHeard(engine, state) ? own : undefined;
          this.emitFrom(engine, () => this.listener.action(heard, ownHeard, state));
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

  /** Ends a recording in the tick that threw, so that it replays to the crash and has no checksum after it. */
  endTapeAtCrash(): void {
    try {
      this.stopRecording();
    } catch (error) {
      this.listener.fail(error);
    }
  }

  dispose(): void {
    this.stopRecording();
    this.playback = undefined;
    this.live.dispose();
    this.changes.complete();
    this.deviceChanges.complete();
  }

  private feed(event: RawInput): void {
    if (this.keys.isActive) this.keys.input(event);
    else this.live.input(event);
  }

  private send(step: Step, engine = this.live): void {
    this.recorder?.write('control' in step ? step : eventOfCommand(step));
    if ('control' in step) engine.input(step);
    else engine.execute(step);
  }

  private stopRecording(): void {
    const { recorder } = this;
    this.recorder = undefined;
    this.keys.stop();
    recorder?.end();
  }

  private stopPlayback(): void {
    const { playback, listener } = this;
    if (!playback) return;
    const { players } = this.live;
    this.mute(playback.engine);
    this.playback = undefined;
    this.live.actionListener = listener;
    playback.lifetime.unsubscribe();
    players.forEach((player, index) => {
      const seen = levelsOf(listener.gameFrame.parts?.[index] ?? listener.gameFrame);
      player.showNext(eventsBetween(seen, player.levels(), 'playback'));
      player.setMasterAlone(false);
    });
    this.keys.sendWhatIsUsed();
  }

  /** Stops an engine's input to the game, and emits the events that lead to the next engine's levels. */
  private mute(engine: Engine): void {
    engine.players.forEach((player, index) => {
      const live = this.live.players[index];
      player.setMasterAlone(true);
      const events = eventsBetween(
        player.levels(),
        player === live ? new Map<string, ActionLevel>() : live.levels(),
        'playback',
      );
      this.emitChanges(engine, player, live, events, MASTER);
    });
  }

  /** Emits synthetic events, which lead from one player's levels to another's. */
  private emitChanges(
    engine: Engine,
    from: Player,
    to: Player,
    events: readonly ActionEvent[],
    exceptOf?: string,
  ): void {
    for (const change of events) {
      const state = (change.value ? to : from).stateOf(change.action);
      const event = from.mark?.(change) ?? change;
      if (state !== exceptOf)
        this.emitFrom(engine, () => this.listener.action(event, event, state));
    }
  }

  private emitFrom(engine: Engine, callHandlers: () => void): void {
    this.gate.onBehalfOf(engine !== this.live, callHandlers);
  }

  /** During a playback handlers get the master state from the live engine, and all other states from the tape. */
  private isHeard(engine: Engine, state: string): boolean {
    return !this.playback || (engine === this.live) === (state === MASTER);
  }

  private emitHolds(engine: Engine): void {
    for (const player of engine.players) {
      for (const hold of player.holds()) {
        const state = player.stateOf(hold.action);
        const event = player.mark?.(hold) ?? hold;
        if (this.isHeard(engine, state))
          this.emitFrom(engine, () => this.listener.hold(event, state));
      }
    }
  }

  private emitTick(engine: Engine, frame: Frame): void {
    const { isPaused, tickCount } = engine;
    const ms = this.clock.now() - this.lastTickAt;
    this.lastTickAt += ms;
    this.listener.tick(
      frame,
      engine.player.pausedGame ? polledOf(engine) : frame,
      isPaused,
      tickCount,
      ms,
    );
  }

  /** Separate from its caller, which would otherwise allocate the closure's context at every tick. */
  private tickInPlayback(engine: Engine, frame: Frame): void {
    if (engine === this.live) return;
    this.emitFrom(engine, () => this.emitTick(engine, frame));
    if (this.listener.hasCrashed) this.stopPlayback();
  }

  /** A playback's engine has `replayedInteractions`. */
  private startEngine(replayedInteractions?: PlaybackInteractions): Engine {
    const { listener } = this;
    const setup = replayedInteractions
      ? { ...this.setup, interactions: replayedInteractions }
      : this.setup;
    const { live, replayed } = listener.pauseKeys;
    this.lastTickAt = this.clock.now();
    const engine: Engine = new Engine(setup, {
      tick: (frame): void => {
        if (listener.wantsHolds) this.emitHolds(engine);
        if (this.playback) this.tickInPlayback(engine, frame);
        else this.emitTick(engine, frame);
      },
      routed: (): void => {
        this.keys.reroute();
        this.changes.next();
      },
      isPauseKey: (action) => live.has(action) || (!!replayedInteractions && replayed.has(action)),
      isHalted: () => listener.hasCrashed,
    });
    engine.actionListener = listener;
    return engine;
  }
}
