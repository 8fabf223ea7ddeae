import { actionEvent, type ActionEvent } from '../events/events.js';

interface Cooling {
  readyAt: number;
  isDropping: boolean;
  /** The last level passed on was not zero. */
  isAway: boolean;
}

/** The state machine behind `cooldown`. */
export class CooldownGate {
  private readonly actions = new Map<string, Cooling>();

  constructor(private readonly duration: number) {}

  /** What to pass on for the event, if anything. */
  admit<E extends ActionEvent>(event: E, time: number): E | ActionEvent<E['action']> | undefined {
    const { action, phase } = event;
    if (event.delta) return event;
    let cooling = this.actions.get(action);
    if (!cooling)
      this.actions.set(
        action,
        (cooling = { readyAt: -Infinity, isDropping: false, isAway: false }),
      );
    if (phase === 'press') {
      cooling.isDropping = time < cooling.readyAt;
      if (!cooling.isDropping) cooling.readyAt = time + this.duration;
    }
    const { isDropping, isAway } = cooling;
    cooling.isAway = !isDropping && event.value !== 0;
    if (phase === 'release') cooling.isDropping = false;
    if (!isDropping) return event;
    // The way up to a dropped press was passed on, and must not be left as the action's value.
    const rest = event.x === undefined ? { value: 0 } : { value: 0, x: 0, y: 0 };
    return isAway ? actionEvent(action, 'change', rest) : undefined;
  }
}
