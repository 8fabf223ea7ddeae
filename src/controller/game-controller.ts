import { defer, EMPTY, merge, Subscription, type Observable } from 'rxjs';
import type { HostSettings, SettingsListener } from '../controls/host-settings.js';
import type { BlockReason, InputStatus } from '../controls/input-host.js';
import type { InputMapLike } from '../core/bindings/input-map.js';
import type { Control } from '../core/controls/controls.js';
import type { ActionEvent, RawInput } from '../core/events/events.js';
import { checkRecording, type StreamedRecording, type TapeSink } from '../core/events/recording.js';
import type { ActionState } from '../core/frames/action-state.js';
import { GAME, MASTER } from '../core/layers/input-states.js';
import { check } from '../core/support/check.js';
import type { InputState, LocalPlayers } from '../engine/options.js';
import { handOver, type HandOver } from '../recording/hand-over.js';
import { GuardedStream } from '../streams/guarded-stream.js';
import type { Command } from '../tape/command-codec.js';
import { memoryTape, type MemoryTape } from '../tape/memory-tape.js';
import type { GameClock } from '../time/game-clock.js';
import { ActionStatuses } from './action-statuses.js';
import type { Controller } from './controller.js';
import { ControllerCore } from './core.js';
import { DeviceFeed } from './device-feed.js';
import { GameLoop } from './game-loop.js';
import type { Call } from './gate.js';
import type { ActionHandler, TickHandler } from './handlers.js';
import { hostInput, hostStatus } from './host-view.js';
import type { ControllerOptions } from './options.js';
import type { PauseKeys } from './pause-keys.js';
import { Seat } from './seat.js';

export interface ControllerFactory extends LocalPlayers {
  controllerOf(map: InputMapLike, options: ControllerOptions): GameController;
}

/** What `createController` returns: everyone's seat, with the loop, the pause and the tapes. */
export class GameController extends Seat implements Controller {
  readonly game: string | undefined;
  readonly adopt: boolean | undefined;
  readonly clock: GameClock;
  readonly action$: Observable<ActionEvent>;
  readonly state$: Observable<ActionState>;
  readonly raw$: Observable<RawInput>;
  readonly change$: Observable<void>;
  protected readonly handOver: HandOver = handOver;
  private readonly loop: GameLoop;
  private readonly feed: DeviceFeed;
  private readonly fps: number | undefined;

  constructor(
    map: InputMapLike,
    options: ControllerOptions,
    statuses = new ActionStatuses(),
    settingsOf?: (listener: SettingsListener) => HostSettings,
  ) {
    const { fps = 60, maxStep = 100 } = options;
    check(maxStep > 0, 'createController: maxStep', 'above 0', maxStep);
    const core = new ControllerCore(map, options, statuses, settingsOf);
    super(core, 0, statuses, hostInput(core));
    const { handlers, session } = core;
    this.game = options.game;
    this.adopt = options.adopt;
    this.clock = core.clock;
    this.fps = fps === 'variable' ? undefined : fps;
    this.action$ = core.whileRunning(handlers.actions);
    this.state$ = new GuardedStream(core.whileRunning(handlers.frames), (error) =>
      handlers.subscriberThrew(error),
    );
    this.raw$ = core.whileRunning(session.raw, () =>
      session.live.player.stack.connections.values(),
    );
    const change$ = merge(session.changes.stream, session.deviceChanges.stream);
    this.change$ = defer(() => (core.gate.stage.out.closed ? EMPTY : change$));
    this.loop = new GameLoop(core, options);
    this.feed = new DeviceFeed(core, options);
  }

  /** Separate from the constructor: a source may emit synchronously, before a subclass has set its fields. */
  start(): this {
    this.feed.connect();
    this.core.rethrow();
    return this;
  }

  get fraction(): number {
    return this.loop.fraction;
  }

  get isPaused(): boolean {
    return this.core.session.current.isPaused;
  }

  get isRecording(): boolean {
    return !!this.core.session.recorder;
  }

  get isPlaying(): boolean {
    return !!this.core.session.playback;
  }

  status(player?: number): InputStatus {
    return hostStatus(this.core, player);
  }

  block(reason: BlockReason = 'menu'): Observable<never> {
    return this.core.block(0, reason);
  }

  claim(controls: readonly Control[], player?: number): Observable<never> {
    return this.core.claim(controls, player);
  }

  update(ms: number): ActionState {
    return this.loop.update(ms);
  }

  run(draw?: (fraction: number) => void): Subscription {
    return this.loop.run(draw);
  }

  onTick(handle: TickHandler): Subscription {
    return this.core.handlers.ticks.add(handle);
  }

  onPausedTick(handle: TickHandler): Subscription {
    return this.core.handlers.pausedTicks.add(handle);
  }

  onState(name: string, handle: ActionHandler): Subscription {
    return this.core.handlers.onState(this.core.known(name), handle);
  }

  addState<Own extends string>(name: string, given: InputState<Own>): never {
    const { gate, registry, session } = this.core;
    const state = given as unknown as InputState;
    // During playback the game's own code calls `addState` again, so a duplicate is not an error.
    const isRepeat = gate.caller !== 'live' && registry.states.has(name);
    if (!isRepeat && gate.allows('define')) {
      registry.add(name, state);
      this.core.define(name);
    }
    if (gate.caller === 'replayed' && state.through)
      session.replayedInteractions?.offer(name, state.through);
    return this as never;
  }

  removeState(state: string): void {
    this.core.gate.pass('remove', () => {
      this.core.registry.remove(state);
      return (): void => {
        this.core.session.command({ type: 'remove', state });
        if (!this.core.registry.states.has(state)) this.core.handlers.byState.delete(state);
      };
    });
  }

  pause(): void {
    this.pauseKeys.paused(this.core.handlers.cause);
    this.core.gate.pass('pause', () => () => this.core.session.setPaused('pause'));
  }

  resume(): void {
    this.pauseKeys.resumed(this.core.handlers.cause);
    const { isInPausedTick } = this.core.handlers;
    this.core.gate.pass('resume', () => () => this.core.session.resume(isInPausedTick));
  }

  reset(): void {
    this.pauseKeys.resumed(undefined);
    this.core.gate.pass('reset', () => {
      // All are left first, or one that resumes a held key would press it again.
      const commands: Command[] = [
        ...[...this.core.registry.states.keys()]
          .filter((state) => state !== MASTER)
          .map((state): Command => ({ type: 'leave', state })),
        { type: 'reset' },
        { type: 'resume' },
        { type: 'enter', state: GAME },
      ];
      return (): void => commands.forEach(this.core.session.command);
    });
  }

  reloadDevices(): void {
    this.core.gate.pass('reloadDevices', () => () => this.feed.reconnect());
  }

  record(): MemoryTape<RawInput>;
  record<Sink extends TapeSink<RawInput>>(sink: Sink): Sink;
  record(sink: TapeSink<RawInput> = memoryTape({ fps: this.fps })): TapeSink<RawInput> {
    if (typeof sink?.write !== 'function')
      throw new TypeError('record: this is not a tape. Pass memoryTape() or library.create().');
    if (sink.isUsed) throw new Error('record: this tape holds a run already. Make a new one.');
    this.switchTape('record', () => this.core.session.record(sink, this.handOver));
    return sink;
  }

  play(recording: StreamedRecording<RawInput>): Promise<void> {
    checkRecording(recording);
    return new Promise((resolve) => {
      const lifetime = new Subscription(() => resolve());
      this.core.gate.stage.out.add(lifetime);
      const start = (): void => this.core.session.play(recording, lifetime);
      if (!this.switchTape('play', start, lifetime)) lifetime.unsubscribe();
    });
  }

  stop(): void {
    this.switchTape('stop', () => this.core.session.stop());
  }

  dispose(): void {
    this.core.gate.stage.out.unsubscribe();
  }

  private switchTape(call: Call, work: () => void, playback?: Subscription): boolean {
    return this.core.gate.pass(call, () => {
      this.core.gate.playback = playback;
      // A new run ends the halt after a crash, for a controller that is never updated.
      if (call !== 'stop' && !this.core.clock.isAdvancing) this.core.handlers.hasCrashed = false;
      return work;
    });
  }

  private get pauseKeys(): PauseKeys {
    return this.core.handlers.pauseKeys[this.core.gate.caller === 'live' ? 'live' : 'replayed'];
  }
}
