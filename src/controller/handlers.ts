import type { Subscription } from 'rxjs';
import { PHASES, type ActionEvent, type Phase } from '../core/events/events.js';
import type { ActionState, Frame } from '../core/frames/action-state.js';
import { MASTER } from '../core/layers/input-states.js';
import type { PlayerActionEvent } from '../core/players/players-frame.js';
import { check, checkOneOf } from '../core/support/check.js';
import { table } from '../core/support/table.js';
import { Broadcast } from '../streams/broadcast.js';
import type { ActionChannel } from '../engine/action-channel.js';
import type { SessionListener } from '../recording/session.js';
import type { ActionStatuses } from './action-statuses.js';
import { HandlerList } from './handler-list.js';
import { PauseKeys } from './pause-keys.js';
import { Polling } from './polling.js';

export type ActionHandler<A extends string = string> = (
  event: ActionEvent<A>,
  state: string,
) => void;
export type TickHandler<A extends string = string> = (
  state: ActionState<A>,
  tick: number,
  ms: number,
) => void;

type ActionHandlers = HandlerList<ActionHandler>;

/** A controller's handlers and output streams. One handler's exception stops no other. */
export class Handlers implements SessionListener {
  readonly actions = new Broadcast<ActionEvent>();
  readonly frames = new Broadcast<ActionState>();
  readonly ticks = new HandlerList<TickHandler>();
  readonly pausedTicks = new HandlerList<TickHandler>();
  readonly polling: Polling;
  readonly pauseKeys = { live: new PauseKeys(), replayed: new PauseKeys() };
  gameFrame: Frame;
  /** The event whose handlers are running. */
  cause: ActionEvent | undefined = undefined;
  /** A tick of the game has thrown, so its world is half-stepped. */
  hasCrashed = false;
  isInPausedTick = false;
  wantsHolds = false;
  readonly byState = new Map<string, ActionHandlers>();
  private readonly byAction = table<ActionHandlers>();
  private readonly errors: unknown[] = [];

  private hasHadHandlers = false;
  private isEmittingFrame = false;

  /** `onCrash` is called at once, before any other handler of that tick. */
  constructor(
    statuses: ActionStatuses,
    private readonly onCrash: () => void,
  ) {
    this.polling = new Polling(statuses);
    this.gameFrame = statuses.frame;
  }

  get hasErrors(): boolean {
    return this.errors.length > 0;
  }

  get isUnobserved(): boolean {
    return !this.hasHadHandlers && !this.actions.isObserved;
  }

  /** With a `player` other than 0, the handler gets only that player's events. */
  on(action: string, phase: Phase, handle: ActionHandler, player: number): Subscription {
    checkOneOf('on: phase', phase, PHASES);
    check(typeof handle === 'function', 'on: the third argument', 'a function', handle);
    this.wantsHolds ||= phase === 'hold';
    this.hasHadHandlers = true;
    const ofPlayer: ActionHandler = (event, state) => {
      if ((event as PlayerActionEvent).player === player) handle(event, state);
    };
    return this.listOf(action).add(player ? ofPlayer : handle, phase);
  }

  onState(state: string, handle: ActionHandler): Subscription {
    const list = this.byState.get(state) ?? new HandlerList();
    this.byState.set(state, list);
    this.hasHadHandlers = true;
    return list.add(handle);
  }

  /** `event` goes to the action's handlers, and `own` to those of the state that made it. */
  action(
    event: ActionEvent | undefined,
    own: ActionEvent | undefined,
    state: string,
    channel?: ActionChannel,
  ): void {
    const { cause } = this;
    this.cause = own;
    if (event !== undefined) {
      const list =
        channel !== undefined
          ? (channel.handlers ??= this.listOf(event.action))
          : this.byAction[event.action];
      this.callAll(list as ActionHandlers | undefined, event, state);
    }
    if (this.byState.size > 0 && own) this.callForState(own, state);
    if (event !== undefined) this.actions.next(event);
    this.cause = cause;
  }

  /** Holds go only to `on(action, 'hold')`, and not to `action$` or into a frame. */
  hold(event: ActionEvent, state: string): void {
    this.callAll(this.byAction[event.action], event, state);
  }

  tick(frame: Frame, polled: Frame, isPaused: boolean, tick: number, ms: number): void {
    this.polling.statuses.show(frame);
    this.polling.add(polled, isPaused);
    if (!isPaused) this.gameFrame = frame;
    this.isInPausedTick = isPaused;
    const { next, count } = isPaused ? this.pausedTicks : this.ticks;
    for (let entry = next; entry !== undefined && entry.serial < count; entry = entry.next) {
      try {
        if (entry.isOn) entry.handle(frame, tick, ms);
      } catch (error) {
        if (isPaused) this.fail(error);
        else this.crash(error);
      }
    }
    this.isInPausedTick = false;
    if (isPaused) return;
    this.isEmittingFrame = true;
    this.frames.next(frame);
    this.isEmittingFrame = false;
  }

  /** What is thrown between ticks, as behind a `delay`, is no tick's crash, and is left to RxJS. */
  subscriberThrew(error: unknown): void {
    if (!this.isEmittingFrame) throw error;
    this.crash(error);
  }

  private crash(error: unknown): void {
    this.errors.push(error);
    this.hasCrashed = true;
    this.onCrash();
  }

  fail(error: unknown): void {
    this.errors.push(error);
  }

  /** Throws what the handlers threw, once the controller is in order again. */
  rethrow(): void {
    if (this.errors.length === 0) return;
    const errors = this.errors.splice(0);
    throw errors.length === 1 ? errors[0] : new AggregateError(errors, 'Handlers threw.');
  }

  private listOf(action: string): ActionHandlers {
    return (this.byAction[action] ??= new HandlerList());
  }

  private callForState(event: ActionEvent, state: string): void {
    this.callAll(this.byState.get(state), event, state);
    if (state !== MASTER) this.callAll(this.byState.get(MASTER), event, state);
  }

  private callAll(list: ActionHandlers | undefined, event: ActionEvent, state: string): void {
    if (list === undefined) return;
    const { next, count } = list;
    for (let entry = next; entry !== undefined && entry.serial < count; entry = entry.next) {
      const { handle, phase, isOn } = entry;
      try {
        if (isOn && (phase === undefined || phase === event.phase)) handle(event, state);
      } catch (error) {
        this.errors.push(error);
      }
    }
  }
}
