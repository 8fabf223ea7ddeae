import { AT_REST, Snapshot, ZERO, type NamedStatus } from './action-state.js';
import type { ActionEvent, Mutable } from './events.js';

/** What a status carries into the next tick: the level, without the edges and the motion. */
function carryOver<A extends string>(action: A, from: NamedStatus): Mutable<NamedStatus<A>> {
  return {
    action,
    pressed: from.pressed,
    justPressed: false,
    justReleased: false,
    justCancelled: false,
    value: from.value,
    vector: from.vector,
    delta: ZERO,
  };
}

function apply(status: Mutable<NamedStatus>, event: ActionEvent): void {
  const { phase, value, x = value, y = 0 } = event;
  if (event.delta) {
    status.delta = { x: status.delta.x + x, y: status.delta.y + y };
    return;
  }
  status.value = value;
  status.vector = x || y ? { x, y } : ZERO;
  if (phase === 'press') status.pressed = status.justPressed = true;
  if (phase === 'release') {
    status.pressed = false;
    status.justReleased = true;
    if (event.cancelled) status.justCancelled = true;
  }
}

/** The state machine behind `actionState`: gathers events, and makes a snapshot of them per tick. */
export class StateBuilder<A extends string> {
  state = new Snapshot<A>([], []);
  /** What has come since the last tick. */
  events: ActionEvent<A>[] = [];

  get hasUnseenInput(): boolean {
    return this.events.length > 0;
  }

  add(event: ActionEvent<A>): void {
    this.events.push(event);
  }

  tick(): Snapshot<A> {
    const { events, state } = this;
    if (events.length === 0 && state.events.length === 0) return state;
    const active: Mutable<NamedStatus<A>>[] = [];
    for (const status of state.active) {
      if (status.pressed || status.vector !== ZERO) active.push(carryOver(status.action, status));
    }
    for (const event of events) {
      const { action } = event;
      let index = 0;
      while (index < active.length && active[index].action !== action) index++;
      if (index === active.length) {
        for (; index > 0 && active[index - 1].action > action; index--) {
          active[index] = active[index - 1];
        }
        active[index] = carryOver(action, AT_REST);
      }
      apply(active[index], event);
    }
    this.events = [];
    return (this.state = new Snapshot(active, events));
  }
}
