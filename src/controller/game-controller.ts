import { defer, finalize, Observable, of, Subscription } from 'rxjs';
import { captureBinding } from '../../operators/capture-binding.js';
import { inputMap, type InputMapLike } from '../core/bindings/input-map.js';
import type { ThresholdOptions } from '../core/bindings/press-points.js';
import type { ActionEvent, Phase, RawInput, Vector } from '../core/events/events.js';
import { checkRecording, type StreamedRecording, type TapeSink } from '../core/events/recording.js';
import type { ActionState, ActionStatus } from '../core/frames/action-state.js';
import type { Capture, CaptureOptions } from '../core/rebinding/binding-catcher.js';
import { check } from '../core/support/check.js';
import type { Result } from '../core/support/result.js';
import type { Timing } from '../devices/true-timing.js';
import type { Broadcast } from '../streams/broadcast.js';
import { GuardedStream } from '../streams/guarded-stream.js';
import type { Command } from '../tape/command-codec.js';
import { triggerInput } from '../tape/commands.js';
import { memoryTape, type MemoryTape } from '../tape/memory-tape.js';
import { driveClock } from '../time/drive-clock.js';
import { GameClock } from '../time/game-clock.js';
import { Pacer } from '../time/pacer.js';
import type { InputState } from '../engine/options.js';
import { GAME, MASTER } from '../engine/setup.js';
import { Session } from '../recording/session.js';
import { handOver, type HandOver } from '../recording/hand-over.js';
import type { Controller } from './controller.js';
import { DeviceFeed } from './device-feed.js';
import { Gate, type Call } from './gate.js';
import { Handlers, type ActionHandler, type TickHandler } from './handlers.js';
import type { ControllerOptions } from './options.js';
import type { PauseKeys } from './pause-keys.js';
import { StateRegistry } from './state-registry.js';

const TICK: Command = { type: 'tick' };

/**
 * What `createController` returns. Each method that changes anything checks its arguments, and
 * hands the change to the gate, which runs it on the session when a replay would.
 */
export class GameController implements Controller {
  readonly game: string | undefined;
  readonly adopt: boolean | undefined;
  readonly clock: GameClock;
  readonly action$: Observable<ActionEvent>;
  readonly state$: Observable<ActionState>;
  readonly raw$: Observable<RawInput>;
  /** These two are for the inspector. */
  readonly session: Session;
  readonly threshold: ThresholdOptions;
  protected readonly handlers: Handlers = new Handlers(() => this.session.endTapeAtCrash());
  readonly registry: StateRegistry;
  protected readonly gate: Gate;
  protected readonly handOver: HandOver = handOver;
  private readonly feed: DeviceFeed;
  private readonly fps: number | undefined;
  private readonly pacer: Pacer | undefined;
  private readonly maxStep: number;
  private readonly timing: Timing | undefined;
  private captures = 0;
  private isUpdating = false;
  /** An error that has stopped the pipeline for good. */
  private failure: { readonly cause: unknown } | undefined;

  constructor(
    map: InputMapLike,
    readonly options: ControllerOptions,
  ) {
    const { fps = 60, clock = new GameClock(), maxStep = 100, threshold = {} } = options;
    const { handlers } = this;
    check(maxStep > 0, 'createController: maxStep', 'above 0', maxStep);
    this.game = options.game;
    this.adopt = options.adopt;
    options.pads?.inherit?.(options);
    this.clock = clock;
    this.maxStep = maxStep;
    this.timing = options.timing;
    this.threshold = threshold;
    this.registry = new StateRegistry(map, options, (name, saved) => this.useMap(name, saved));
    for (const { defaults } of this.registry.saved.states.values())
      handlers.pauseKeys.live.learn(defaults);
    const gate = (this.gate = new Gate(
      clock,
      (error) => handlers.fail(error),
      (cause) => (this.failure = { cause }),
    ));
    const session = (this.session = new Session(this.registry.setup, clock, gate, handlers));
    gate.stage.out.add(() => session.dispose());
    gate.stage.out.add(() => this.registry.saved.dispose());
    this.action$ = this.whileRunning(handlers.actions);
    this.state$ = new GuardedStream(this.whileRunning(handlers.frames), (error) =>
      handlers.subscriberThrew(error),
    );
    this.raw$ = this.whileRunning(session.raw, () =>
      session.live.player.stack.connections.values(),
    );
    if (fps !== 'variable') this.pacer = new Pacer((this.fps = fps));
    const advanced = (): void => this.followAdvance();
    clock.afterAdvance = [...clock.afterAdvance, advanced];
    gate.stage.out.add(
      () => (clock.afterAdvance = clock.afterAdvance.filter((other) => other !== advanced)),
    );
    this.feed = new DeviceFeed(gate, session, options, clock);
  }

  /** Apart from the constructor, since a source may emit at once, and a subclass must be ready by then. */
  start(): this {
    this.feed.connect();
    this.rethrow();
    return this;
  }

  get state(): ActionState {
    return this.handlers.polling.statuses.frame;
  }

  get fraction(): number {
    const { pausedAt = this.clock.now(), startedAt } = this.session.current;
    return this.pacer?.fraction(pausedAt, startedAt) ?? 0;
  }

  get states(): Controller['states'] {
    return Object.fromEntries(this.registry.current) as Controller['states'];
  }

  get isPaused(): boolean {
    return this.session.current.isPaused;
  }

  get isRecording(): boolean {
    return !!this.session.recorder;
  }

  get isPlaying(): boolean {
    return !!this.session.playback;
  }

  update(ms: number): ActionState {
    this.advance(ms);
    return this.finishUpdate();
  }

  run(draw?: (fraction: number) => void): Subscription {
    const advanceBy = (ms: number): void => {
      this.advance(ms);
      // Nobody is there to catch the error and to decide that the game can go on.
      if (this.handlers.hasCrashed) loop.unsubscribe();
      this.finishUpdate();
      draw?.(this.fraction);
    };
    const loop = driveClock({ advanceBy }, { maxStep: this.maxStep });
    this.gate.stage.out.add(loop);
    return loop;
  }

  action(action: string): ActionStatus {
    return this.handlers.polling.statuses.statusOf(action);
  }

  onTick(handle: TickHandler): Subscription {
    return this.handlers.ticks.add(handle);
  }

  onPausedTick(handle: TickHandler): Subscription {
    return this.handlers.pausedTicks.add(handle);
  }

  on<Named extends string>(
    action: Named,
    phase: Phase,
    handle: (event: ActionEvent<Named>) => void,
  ): Subscription {
    return this.handlers.on(action, phase, handle as (event: ActionEvent) => void);
  }

  onState(name: string, handle: ActionHandler): Subscription {
    return this.handlers.onState(this.known(name), handle);
  }

  addState<Own extends string>(name: string, given: InputState<Own>): never {
    const { gate, registry } = this;
    const state = given as unknown as InputState;
    // During playback the game's own code calls `addState` again, so a duplicate is not an error.
    const isRepeat = gate.caller !== 'live' && registry.current.has(name);
    if (!isRepeat) this.command('define', () => registry.add(name, state));
    if (gate.caller === 'replayed' && state.through) this.session.lent?.lend(name, state.through);
    return this as never;
  }

  removeState(state: string): void {
    this.gate.pass('remove', () => {
      this.registry.remove(state);
      return (): void => {
        this.session.command({ type: 'remove', state });
        if (!this.registry.current.has(state)) this.handlers.byState.delete(state);
      };
    });
  }

  enter(name: string): void {
    this.command('enter', () => ({ type: 'enter', state: this.known(name) }));
  }

  leave(name: string): void {
    check(name !== MASTER, 'leave: name', 'another state, since the master is always active', name);
    this.command('leave', () => ({ type: 'leave', state: this.known(name) }));
  }

  isEntered(name: string): boolean {
    return this.session.current.player.isEntered(this.known(name));
  }

  setMap(
    name: string,
    given: InputMapLike,
    { overwrite }: { overwrite?: boolean } = {},
  ): Result<void> | undefined {
    const map = inputMap(given);
    return this.useMap(name, map) ? this.registry.saved.save(name, map, overwrite) : undefined;
  }

  protected useMap(name: string, map: InputMapLike): boolean {
    return this.command('define', () => this.registry.setMap(name, map));
  }

  capture(options?: CaptureOptions): Observable<Capture> {
    const catchOne = captureBinding(this.clock, options);
    return defer(() => {
      if (!this.command('block')) return of<Capture>({ outcome: 'cancelled' });
      this.captures++;
      return this.session.hands$.pipe(
        catchOne,
        finalize(() => --this.captures === 0 && this.command('unblock')),
      );
    });
  }

  pause(): void {
    this.pauseKeys.paused(this.handlers.cause);
    this.gate.pass('pause', () => () => this.session.setPaused('pause'));
  }

  resume(): void {
    this.pauseKeys.resumed(this.handlers.cause);
    const { isInPausedTick } = this.handlers;
    this.gate.pass('resume', () => () => this.session.resume(isInPausedTick));
  }

  trigger(action: string, value: number | Vector = 1): void {
    const event = triggerInput(action, value);
    this.gate.pass(event.value ? 'trigger' : 'release', () => {
      if (this.gate.caller === 'live') this.registry.checkAction(action);
      return (): void => this.session.input(event);
    });
  }

  release(action: string): void {
    this.trigger(action, 0);
  }

  reset(): void {
    this.pauseKeys.resumed(undefined);
    this.gate.pass('reset', () => {
      // All are left first, or one that resumes a held key would press it again.
      const commands: Command[] = [
        ...[...this.registry.current.keys()]
          .filter((state) => state !== MASTER)
          .map((state): Command => ({ type: 'leave', state })),
        { type: 'reset' },
        { type: 'resume' },
        { type: 'enter', state: GAME },
      ];
      return (): void => commands.forEach(this.session.command);
    });
  }

  reloadDevices(): void {
    this.gate.pass('reloadDevices', () => () => this.feed.reconnect());
  }

  record(): MemoryTape<RawInput>;
  record<Sink extends TapeSink<RawInput>>(sink: Sink): Sink;
  record(sink: TapeSink<RawInput> = memoryTape({ fps: this.fps })): TapeSink<RawInput> {
    if (typeof sink?.write !== 'function')
      throw new TypeError('record: this is not a tape. Pass memoryTape() or library.create().');
    if (sink.isUsed) throw new Error('record: this tape holds a run already. Make a new one.');
    this.switchTape('record', () => this.session.record(sink, this.handOver));
    return sink;
  }

  play(recording: StreamedRecording<RawInput>): Promise<void> {
    checkRecording(recording);
    return new Promise((resolve) => {
      const lifetime = new Subscription(() => resolve());
      this.gate.stage.out.add(lifetime);
      const start = (): void => this.session.play(recording, lifetime);
      if (!this.switchTape('play', start, lifetime)) lifetime.unsubscribe();
    });
  }

  stop(): void {
    this.switchTape('stop', () => this.session.stop());
  }

  dispose(): void {
    this.gate.stage.out.unsubscribe();
  }

  /** `make` is called only if the gate lets the call pass. Commands without fields need none. */
  command(type: Command['type'], make = (): Command => ({ type }) as Command): boolean {
    return this.gate.pass(type, () => this.session.command.bind(undefined, make()));
  }

  private switchTape(call: Call, work: () => void, playback?: Subscription): boolean {
    return this.gate.pass(call, () => {
      this.gate.playback = playback;
      // A new run ends the halt after a crash, for a controller that is never updated.
      if (call !== 'stop' && !this.clock.isAdvancing) this.handlers.hasCrashed = false;
      return work;
    });
  }

  /** A tape may name a state that the live game no longer has. */
  protected known(name: string): string {
    if (this.gate.caller === 'live' && !this.isPlaying) this.registry.get(name);
    return name;
  }

  private get pauseKeys(): PauseKeys {
    return this.handlers.pauseKeys[this.gate.caller === 'live' ? 'live' : 'replayed'];
  }

  private advance(ms: number): void {
    if (!(ms >= 0)) check(false, 'update: ms', 'at least 0', ms);
    const { clock, session, pacer } = this;
    const step = Math.min(ms, this.maxStep);
    if (clock.driver !== this) this.takeClock();
    else clock.formerDriver = undefined;
    this.isUpdating = true;
    try {
      if (!pacer) this.stepVariably(step);
      else if (this.timing) this.timing.advance(clock);
      else clock.advanceTo(pacer.next(step, clock.frame, session.current.startedAt));
    } finally {
      this.isUpdating = false;
    }
  }

  /** After a crash, ticks wait until the game has been told. To update again is to choose to go on. */
  private finishUpdate(): ActionState {
    const { handlers } = this;
    handlers.polling.showUpdate(this.isPaused);
    handlers.hasCrashed = false;
    this.rethrow();
    handlers.polling.clear();
    return this.state;
  }

  /** Someone else has advanced the clock, and an `update` may never come to throw what handlers threw. */
  private followAdvance(): void {
    if (this.isUpdating) return;
    this.handlers.polling.showAdvance(this.isPaused);
    if (this.handlers.hasErrors) queueMicrotask(this.throwLater);
  }

  private readonly throwLater = (): void => this.handlers.rethrow();

  /** One controller may take a clock over from another, but two that take turns would double its speed. */
  private takeClock(): void {
    const { clock } = this;
    if (clock.formerDriver === this && !(clock.driver as GameController).gate.stage.out.closed) {
      throw new Error(
        'Two controllers advance one clock, which would run the game too fast. Update only one: the other follows. For several players, use localPlayers().',
      );
    }
    clock.formerDriver = clock.driver;
    clock.driver = this;
  }

  private stepVariably(ms: number): void {
    const { clock } = this;
    const { playback } = this.session;
    if (playback) return clock.advanceTo(playback.timeAfter(ms, clock.frame));
    if (this.timing) this.timing.advance(clock);
    else clock.advanceBy(ms);
    this.command('tick', () => TICK);
  }

  /** A stream that ends as the controller does. It starts with `first`, for a late subscriber. */
  protected whileRunning<T>(source: Broadcast<T>, first?: () => Iterable<T>): Observable<T> {
    const { stage } = this.gate;
    const end = (observer: Pick<Broadcast<T>, 'error' | 'complete'>): void =>
      this.failure ? observer.error(this.failure.cause) : observer.complete();
    stage.out.add(() => end(source));
    return new Observable<T>((subscriber) => {
      if (stage.out.closed) return end(subscriber);
      const known = [...(first?.() ?? [])];
      source.stream.subscribe(subscriber);
      stage.runNow(() => known.forEach((event) => subscriber.next(event)));
    });
  }

  /** Throws what handlers threw. After an error that stopped the pipeline, it always throws that. */
  private rethrow(): void {
    this.handlers.rethrow();
    if (this.failure) throw this.failure.cause;
  }
}
