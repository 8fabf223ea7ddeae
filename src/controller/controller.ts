import type { Observable, Subscription } from 'rxjs';
import type { InputHost } from '../controls/input-host.js';
import type { InputMap, InputMapLike } from '../core/bindings/input-map.js';
import type { ActionEvent, Phase, RawInput, Vector } from '../core/events/events.js';
import type { StreamedRecording, TapeSink } from '../core/events/recording.js';
import type { ActionState, ActionStatus } from '../core/frames/action-state.js';
import type { Capture, CaptureOptions } from '../core/rebinding/binding-catcher.js';
import type { GameName } from '../core/support/game-name.js';
import type { Result } from '../core/support/result.js';
import type { MemoryTape } from '../tape/memory-tape.js';
import type { CheckedState, InputState, StateName, WithState } from '../engine/options.js';

/** Every input state by name. A map knows its actions, so that an edit can catch a typo. */
export type InputStates<States> = Readonly<
  Record<string, CheckedState> & Record<Exclude<'game' | 'master', keyof States>, CheckedState>
> & {
  readonly [Name in keyof States]: Omit<CheckedState, 'map'> & {
    readonly map: InputMap<States[Name] & string>;
  };
};

/**
 * Devices, clock, states and ticks, wired together. A change asked for during an event or a tick
 * takes effect when it ends, and every change goes on the tape.
 *
 * `States` has each state's name with the names of its actions.
 */
export interface Controller<A extends string = string, States = unknown>
  extends GameName, InputHost<A> {
  /** Live input, with the controller's commands as the device `'game'`. It starts with the connected pads. */
  readonly raw$: Observable<RawInput>;
  readonly action$: Observable<ActionEvent<A>>;
  /** One state for each tick that is not paused. */
  readonly state$: Observable<ActionState<A>>;
  /** Inside a tick, that tick's state. Otherwise what the last `update`, or advance of the clock, brought. */
  readonly state: ActionState<A>;
  /** How far the clock is between two ticks, from 0 to below 1, for interpolation. It stands still in a pause. */
  readonly fraction: number;
  /** Every input state as it now stands, for a controls menu and for `findConflicts`. */
  readonly states: InputStates<States>;
  readonly isPaused: boolean;
  readonly isRecording: boolean;
  readonly isPlaying: boolean;

  /**
   * Polls the pads, moves time on by `ms` and runs the ticks due. It returns them as one state, so each
   * edge shows in exactly one call. It throws what a handler threw.
   */
  update(ms: number): ActionState<A>;
  /** Calls `update` and then `draw` on every animation frame, until a tick of the game throws. */
  run(draw?: (fraction: number) => void): Subscription;
  /** One action's status, updated in place as `state` is. Fetched once, it is the fastest to poll. */
  action(action: A): ActionStatus;

  /** `tick` counts from 1 again when a recording or a playback starts. `ms` is since the last tick. */
  onTick(handle: (state: ActionState<A>, tick: number, ms: number) => void): Subscription;
  /** Called in place of `onTick` while paused. Its state has every action, the game's too. */
  onPausedTick(handle: (state: ActionState<A>) => void): Subscription;
  /** Called at once, inside the DOM handler. For `'hold'`, at each tick that the action is down. */
  on<Named extends A>(
    action: Named,
    phase: Phase,
    handle: (event: ActionEvent<Named>) => void,
  ): Subscription;
  /** Gets every event of one input state. The state `'master'` gets those of all. */
  onState(
    name: StateName<States>,
    handle: (event: ActionEvent<A>, state: string) => void,
  ): Subscription;

  /** Returns this controller, typed with the new state's actions too. */
  addState<Own extends string, Derived extends string = never, Name extends string = string>(
    name: Name,
    state: InputState<Own, Derived>,
  ): Controller<A | Own | Derived, WithState<States, Name, Own>>;
  removeState(name: StateName<States>): void;
  enter(name: StateName<States>): void;
  leave(name: StateName<States>): void;
  isEntered(name: StateName<States>): boolean;
  /** Gives a state other bindings, and saves them. It returns what the `store` said, if there is one. */
  setMap(
    name: StateName<States>,
    map: InputMapLike,
    options?: { readonly overwrite?: boolean },
  ): Result<void> | undefined;
  /** "Press a key…": keeps input from every state until it emits. Unsubscribe to cancel. */
  capture(options?: CaptureOptions): Observable<Capture>;

  /**
   * Cancels what is held, stops the game's ticks and keeps input from it. The clock goes on, and so do
   * the master, states entered for the pause, and the game's own pause key.
   */
  pause(): void;
  resume(): void;
  /** Holds an action down from code, as one more binding would. Default value: 1. */
  trigger(action: A, value?: number | Vector): void;
  release(action: A): void;
  /** Cancels everything held, lets go of triggers, resumes, and leaves all states but `'game'`. */
  reset(): void;
  reloadDevices(): void;

  /** Records from now on, to a memory tape or to the sink given. */
  record(): MemoryTape<RawInput>;
  record<Sink extends TapeSink<RawInput>>(sink: Sink): Sink;
  /** Plays a recording in place of live input. Resolves when it ends or is stopped. */
  play(recording: StreamedRecording<RawInput>): Promise<void>;
  /** Ends the recording or the playback. */
  stop(): void;
  dispose(): void;
}
