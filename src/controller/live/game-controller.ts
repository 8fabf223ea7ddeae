import { defer, finalize, of, startWith, type Observable, type Subscription } from 'rxjs';
import { captureBinding } from '../../../operators/capture-binding.js';
import type { ActionState, ActionStatus } from '../../core/frames/action-state.js';
import type { Capture, CaptureOptions } from '../../core/rebinding/binding-catcher.js';
import { check, checkOneOf } from '../../core/support/check.js';
import {
  PHASES,
  type ActionEvent,
  type Phase,
  type RawInput,
  type Vector,
} from '../../core/events/events.js';
import type { InputMap } from '../../core/bindings/input-map.js';
import { pressPointsOf, type ThresholdOptions } from '../../core/bindings/press-points.js';
import { checkRecording, type Recording, type TapeSink } from '../../core/events/recording.js';
import { memoryTape, type MemoryTape } from '../../tape/memory-tape.js';
import { driveClock } from '../../time/drive-clock.js';
import { GameClock } from '../../time/game-clock.js';
import { commandInput, TICK, triggerInput, type Command } from '../../tape/commands.js';
import type { Controller } from './controller.js';
import { DeviceFeed } from './device-feed.js';
import { Handlers, type TickHandler } from './handlers.js';
import { GAME, MASTER, type ControllerOptions, type InputState } from '../pipeline/options.js';
import { Pacer } from '../../time/pacer.js';
import { Session } from '../recording/deck.js';
import { StateRegistry } from './state-registry.js';

export class GameController implements Controller {
  readonly clock: GameClock;
  private readonly handlers = new Handlers();
  readonly action$ = this.handlers.actions.stream;
  readonly state$ = this.handlers.states.stream;
  readonly raw$: Observable<RawInput>;
  private readonly registry: StateRegistry;
  /** These two are for the inspector. */
  readonly session: Session;
  readonly threshold: ThresholdOptions;
  private readonly feed: DeviceFeed;
  private readonly fps: number | undefined;
  private readonly pacer: Pacer | undefined;
  private readonly maxStep: number;
  private captures = 0;

  constructor(map: InputMap, options: ControllerOptions) {
    const { fps = 60, clock = new GameClock(), maxStep = 100, threshold = {} } = options;
    check(maxStep > 0, 'createController: maxStep', 'above 0', maxStep);
    this.clock = clock;
    this.maxStep = maxStep;
    this.threshold = threshold;
    this.registry = new StateRegistry(map, options);
    this.session = new Session(
      { fps, states: this.registry.everDefined, pointsOf: pressPointsOf(threshold) },
      clock,
      this.handlers,
    );
    this.raw$ = this.session.raw.stream;
    if (fps !== 'variable') this.pacer = new Pacer((this.fps = fps));
    this.feed = new DeviceFeed(this.session, options, clock.advancing$);
    this.feed.followStates(false);
    this.feed.connect();
    this.session.rethrow();
  }

  get state(): ActionState {
    return this.handlers.state;
  }

  get fraction(): number {
    return this.pacer?.fraction(this.clock.now(), this.session.current.startedAt) ?? 0;
  }

  get states(): Controller['states'] {
    return Object.fromEntries(this.registry.current) as Controller['states'];
  }

  get isPaused(): boolean {
    return this.session.current.isPaused;
  }

  get isRecording(): boolean {
    return !!this.session.sink;
  }

  get isPlaying(): boolean {
    return !!this.session.playing;
  }

  update(ms: number): ActionState {
    if (!(ms >= 0)) check(false, 'update: ms', 'at least 0', ms);
    const { clock, session, pacer } = this;
    const step = Math.min(ms, this.maxStep);
    if (pacer) clock.advanceTo(pacer.next(step, clock.frame, session.current.startedAt));
    else if (session.playing)
      clock.advanceTo(Math.max(session.playing.timeOf(TICK), clock.frame + 1));
    else {
      clock.advanceBy(step);
      session.stage.run(session.input, TICK);
    }
    this.session.rethrow();
    return this.handlers.state;
  }

  run(draw?: (fraction: number) => void): Subscription {
    const advanceBy = (ms: number): void => {
      this.update(ms);
      draw?.(this.fraction);
    };
    const loop = driveClock({ advanceBy }, { maxStep: this.maxStep });
    this.session.stage.out.add(loop);
    return loop;
  }

  action(action: string): ActionStatus {
    return this.handlers.statusOf(action);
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
    checkOneOf('on: phase', phase, PHASES);
    check(typeof handle === 'function', 'on: the third argument', 'a function', handle);
    return this.handlers.listOf(action).add(handle as (event: ActionEvent) => void, phase);
  }

  onState(name: string, handle: (event: ActionEvent, state: string) => void): Subscription {
    this.registry.get(name, this.isPlaying);
    return this.handlers.onState(name, handle);
  }

  addState<Own extends string>(name: string, state: InputState<Own>): this {
    const { registry, session } = this;
    const added = state as unknown as InputState;
    // The tape defines the state, and needs only its interactions.
    if (session.isInReplay) registry.everDefined.set(name, registry.current.get(name) ?? added);
    else if (!this.isPlaying || !registry.current.has(name))
      this.command('define', name, registry.add(name, added));
    return this;
  }

  removeState(name: string): void {
    if (this.isPlaying) return;
    this.registry.remove(name);
    this.command('remove', name);
    this.session.change(() => this.handlers.byState.delete(name));
  }

  enter(name: string): void {
    this.registry.get(name, this.isPlaying);
    this.command('enter', name);
  }

  leave(name: string): void {
    this.registry.get(name, this.isPlaying);
    check(name !== MASTER, 'leave: name', 'another state, since the master is always active', name);
    this.command('leave', name);
  }

  isEntered(name: string): boolean {
    this.registry.get(name, this.isPlaying);
    return !!this.session.current.layers.get(name)?.isEntered;
  }

  setMap(name: string, map: InputMap, { overwrite }: { overwrite?: boolean } = {}): void {
    if (!this.session.isInReplay)
      this.command('define', name, this.registry.setMap(name, map, overwrite));
  }

  capture(options?: CaptureOptions): Observable<Capture> {
    const catchOne = captureBinding(this.clock, options);
    return defer(() => {
      // The tape has the outcome already, and a live key must not be bound in its place.
      if (this.isPlaying) return of<Capture>({ outcome: 'cancelled' });
      if (this.captures++ === 0) this.command('block');
      return this.raw$.pipe(
        startWith(...this.session.live.held()),
        catchOne,
        finalize(() => --this.captures === 0 && this.command('unblock')),
      );
    });
  }

  pause(): void {
    this.command('pause');
  }

  resume(): void {
    this.command('resume');
  }

  trigger(action: string, value: number | Vector = 1): void {
    this.registry.checkAction(action, this.isPlaying);
    const event = triggerInput(action, value);
    this.session.send(event, event.value !== 0);
  }

  release(action: string): void {
    this.trigger(action, 0);
  }

  reset(): void {
    this.command('reset');
    this.resume();
    for (const name of this.registry.current.keys()) {
      if (name !== MASTER) this.command(name === GAME ? 'enter' : 'leave', name);
    }
  }

  reloadDevices(): void {
    this.session.change(() => this.feed.reconnect());
  }

  record(): MemoryTape<RawInput>;
  record<Sink extends TapeSink<RawInput>>(sink: Sink): Sink;
  record(sink: TapeSink<RawInput> = memoryTape({ fps: this.fps })): TapeSink<RawInput> {
    if (!this.session.isInReplay) this.session.change(() => this.session.record(sink));
    return sink;
  }

  play(recording: Recording<RawInput>): Promise<void> {
    checkRecording(recording);
    return new Promise((resolve) => {
      if (this.session.isInReplay || this.session.stage.out.closed) resolve();
      else this.session.change(() => this.session.play(recording, resolve));
    });
  }

  stop(): void {
    if (!this.session.isInReplay) this.session.change(() => this.session.stop());
  }

  dispose(): void {
    this.session.dispose();
  }

  private command(...command: Command): void {
    const steers = ['enter', 'leave', 'pause', 'resume', 'reset'].includes(command[0]);
    this.session.send(commandInput(...command), steers);
    this.session.change(() => this.feed.followStates(this.captures > 0));
  }
}
