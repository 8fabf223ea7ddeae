import type { PressPoints } from '../bindings/press-points.js';
import { actionEvent, type ActionEvent, type ActionValue } from '../events/events.js';

/** The state machine behind `threshold`, for one action. */
export class EdgeDetector<A extends string> {
  isPressed = false;
  /** Events are immutable, so the two that a key causes are cached. */
  private press: ActionEvent<A> | undefined = undefined;
  private release: ActionEvent<A> | undefined = undefined;

  constructor(private readonly points: Required<PressPoints>) {}

  detect(event: ActionValue<A>): ActionEvent<A> {
    const { action, value, cancelled } = event;
    const strength = Math.abs(value);
    const crosses = this.isPressed
      ? strength < this.points.release
      : strength >= this.points.press && !cancelled;
    if (!crosses || event.delta) return actionEvent(action, 'change', event);
    this.isPressed = !this.isPressed;
    const isKey = event.x === undefined && !cancelled;
    if (isKey && value === 0) return (this.release ??= actionEvent(action, 'release', event));
    if (isKey && value === 1 && this.isPressed)
      return (this.press ??= actionEvent(action, 'press', event));
    return actionEvent(action, this.isPressed ? 'press' : 'release', event);
  }
}
