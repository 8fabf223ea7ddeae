import { AT_REST, Snapshot, ZERO, type NamedStatus } from './action-state.js';
import type { ActionEvent, Mutable } from './events.js';
import { table } from './table.js';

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

/** One action's place in a builder. Whoever keeps it spares the builder a lookup for each event. */
export interface Track<A extends string> {
  status: Mutable<NamedStatus<A>>;
  /** The snapshot after which `status` was made. It can change until the next one. */
  after: Snapshot<A> | undefined;
}

/** The state machine behind `actionState`: gathers events, and makes a snapshot of them per tick. */
export class StateBuilder<A extends string> {
  state = new Snapshot<A>([], []);
  /** What has come since the last tick. */
  events: ActionEvent<A>[] = [];
  private touched: NamedStatus<A>[] = [];
  private readonly tracks = table<Track<A>>();

  get hasUnseenInput(): boolean {
    return this.events.length > 0;
  }

  trackOf(action: A): Track<A> {
    return (this.tracks[action] ??= { status: carryOver(action, AT_REST), after: undefined });
  }

  add(event: ActionEvent<A>, track = this.trackOf(event.action)): void {
    if (track.after !== this.state) {
      track.after = this.state;
      this.touched.push((track.status = carryOver(event.action, track.status)));
    }
    apply(track.status, event);
    this.events.push(event);
  }

  /** Actions with events come first, and the others by name, so that equal states are equal. */
  tick(): Snapshot<A> {
    const { events, state, touched: active } = this;
    if (events.length === 0 && state.events.length === 0) return state;
    const first = active.length;
    for (const status of state.active) {
      const { action } = status;
      if ((!status.pressed && status.vector === ZERO) || this.trackOf(action).after === state)
        continue;
      let index = active.length;
      for (; index > first && active[index - 1].action > action; index--)
        active[index] = active[index - 1];
      active[index] = carryOver(action, status);
    }
    this.events = [];
    this.touched = [];
    return (this.state = new Snapshot(active, events));
  }
}
