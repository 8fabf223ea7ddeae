import { Subscription } from 'rxjs';
import { AT_REST, Snapshot, type ActionState, type ActionStatus } from '../core/action-state.js';
import type { ActionEvent, Mutable, Phase } from '../core/events.js';
import { Broadcast } from '../time/broadcast.js';
import { MASTER } from './options.js';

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

function listOf(
  lists: Map<string, HandlerList<ActionHandler>>,
  name: string,
): HandlerList<ActionHandler> {
  if (!lists.has(name)) lists.set(name, new HandlerList());
  return lists.get(name) as HandlerList<ActionHandler>;
}

function copyStatus(to: Mutable<ActionStatus> | undefined, from: ActionStatus): void {
  if (!to) return;
  to.pressed = from.pressed;
  to.justPressed = from.justPressed;
  to.justReleased = from.justReleased;
  to.justCancelled = from.justCancelled;
  to.value = from.value;
  to.vector = from.vector;
  to.delta = from.delta;
}

/** Everything through which a game hears from its controller. One handler's exception stops no other. */
export class Handlers {
  readonly actions = new Broadcast<ActionEvent>();
  readonly states = new Broadcast<ActionState>();
  readonly ticks = new HandlerList<TickHandler>();
  readonly pausedTicks = new HandlerList<TickHandler>();
  state = new Snapshot<string>([], []);
  private readonly byAction = new Map<string, HandlerList<ActionHandler>>();
  readonly byState = new Map<string, HandlerList<ActionHandler>>();
  private readonly statuses = new Map<string, Mutable<ActionStatus>>();
  private readonly errors: unknown[] = [];

  onAction(action: string, phase: Phase, handle: ActionHandler): Subscription {
    return listOf(this.byAction, action).add(handle, phase);
  }

  onState(state: string, handle: ActionHandler): Subscription {
    return listOf(this.byState, state).add(handle);
  }

  statusOf(action: string): ActionStatus {
    let status = this.statuses.get(action);
    if (!status) this.statuses.set(action, (status = { ...AT_REST }));
    copyStatus(status, this.state.statusOf(action));
    return status;
  }

  action(event: ActionEvent, state: string): void {
    this.callAll(this.byAction.get(event.action), event, state);
    if (this.byState.size > 0) {
      this.callAll(this.byState.get(state), event, state);
      if (state !== MASTER) this.callAll(this.byState.get(MASTER), event, state);
    }
    this.actions.next(event);
  }

  tick(state: Snapshot<string>, isPaused: boolean, tick: number, ms: number): void {
    if (state !== this.state) {
      for (const { action } of this.state.active) copyStatus(this.statuses.get(action), AT_REST);
      for (const status of state.active) copyStatus(this.statuses.get(status.action), status);
      this.state = state;
    }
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
