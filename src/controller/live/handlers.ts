import { Subscription } from 'rxjs';
import {
  AT_REST,
  Snapshot,
  ZERO,
  type ActionState,
  type ActionStatus,
} from '../../core/frames/action-state.js';
import type { ActionEvent, Phase } from '../../core/events/events.js';
import { Broadcast } from '../../streams/broadcast.js';
import { MASTER } from '../pipeline/options.js';
import { table, type Table } from '../../core/support/table.js';

export type ActionHandler<A extends string = string> = (
  event: ActionEvent<A>,
  state: string,
) => void;
export type TickHandler<A extends string = string> = (
  state: ActionState<A>,
  tick: number,
  ms: number,
) => void;

/** Replaced and never changed, so that handlers can come and go while it is being called. */
class HandlerList<Handler> {
  entries: readonly { readonly handle: Handler; readonly phase?: Phase; isOn: boolean }[] = [];

  add(handle: Handler, phase?: Phase): Subscription {
    const entry = { handle, phase, isOn: true };
    this.entries = [...this.entries, entry];
    return new Subscription(() => {
      entry.isOn = false;
      this.entries = this.entries.filter((other) => other !== entry);
    });
  }
}

export type ActionHandlers = HandlerList<ActionHandler>;

/** An action's status that each tick changes in place. */
class LiveStatus implements ActionStatus {
  pressed = false;
  justPressed = false;
  justReleased = false;
  justCancelled = false;
  value = 0;
  vector = ZERO;
  delta = ZERO;

  copy(from: ActionStatus): void {
    this.pressed = from.pressed;
    this.justPressed = from.justPressed;
    this.justReleased = from.justReleased;
    this.justCancelled = from.justCancelled;
    this.value = from.value;
    this.vector = from.vector;
    this.delta = from.delta;
  }
}

/** Everything through which a game hears from its controller. One handler's exception stops no other. */
export class Handlers {
  readonly actions = new Broadcast<ActionEvent>();
  readonly states = new Broadcast<ActionState>();
  readonly ticks = new HandlerList<TickHandler>();
  readonly pausedTicks = new HandlerList<TickHandler>();
  state = new Snapshot<string>([], []);
  /** The state of the last tick that was not paused. */
  gameState = this.state;
  private readonly byAction = table<HandlerList<ActionHandler>>();
  readonly byState = new Map<string, HandlerList<ActionHandler>>();
  private statuses: Table<LiveStatus> | undefined;
  /** The statuses that may be away from rest. */
  private readonly shown: LiveStatus[] = [];
  private readonly errors: unknown[] = [];

  listOf(action: string): HandlerList<ActionHandler> {
    return (this.byAction[action] ??= new HandlerList());
  }

  onState(state: string, handle: ActionHandler): Subscription {
    const list = this.byState.get(state) ?? new HandlerList();
    this.byState.set(state, list);
    return list.add(handle);
  }

  statusOf(action: string): ActionStatus {
    const status = ((this.statuses ??= table())[action] ??= new LiveStatus());
    status.copy(this.state.statusOf(action));
    if (!this.shown.includes(status)) this.shown.push(status);
    return status;
  }

  action(event: ActionEvent, state: string, list = this.listOf(event.action)): void {
    this.callAll(list, event, state);
    if (this.byState.size > 0) {
      this.callAll(this.byState.get(state), event, state);
      if (state !== MASTER) this.callAll(this.byState.get(MASTER), event, state);
    }
    this.actions.next(event);
  }

  tick(state: Snapshot<string>, isPaused: boolean, tick: number, ms: number): void {
    const { statuses } = this;
    if (statuses && state !== this.state) {
      this.show(state, statuses);
    }
    this.state = state;
    if (!isPaused) this.gameState = state;
    const { entries } = isPaused ? this.pausedTicks : this.ticks;
    for (let index = 0; index < entries.length; index++) {
      try {
        if (entries[index].isOn) entries[index].handle(state, tick, ms);
      } catch (error) {
        this.errors.push(error);
      }
    }
    if (!isPaused) this.states.next(state);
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

  private show({ active }: Snapshot<string>, statuses: Table<LiveStatus>): void {
    const { shown } = this;
    while (shown.length > 0) shown.pop()?.copy(AT_REST);
    for (const status of active) {
      const live = statuses[status.action];
      live?.copy(status);
      if (live) shown.push(live);
    }
  }

  private callAll(
    list: HandlerList<ActionHandler> | undefined,
    event: ActionEvent,
    state: string,
  ): void {
    if (!list) return;
    const { entries } = list;
    for (let index = 0; index < entries.length; index++) {
      const { handle, phase, isOn } = entries[index];
      try {
        if (isOn && (phase === undefined || phase === event.phase)) handle(event, state);
      } catch (error) {
        this.errors.push(error);
      }
    }
  }
}
