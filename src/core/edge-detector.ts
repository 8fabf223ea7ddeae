import { actionEvent, type ActionEvent, type ActionValue } from './events.js';
import type { PressPoints } from './press-points.js';

/** The state machine behind `threshold`, for one action. */
export class EdgeDetector {
  private isPressed = false;

  constructor(private readonly points: Required<PressPoints>) {}

  detect<A extends string>(event: ActionValue<A>): ActionEvent<A> {
    const wasPressed = this.isPressed;
    if (!event.delta) {
      const strength = Math.abs(event.value);
      this.isPressed = wasPressed
        ? strength >= this.points.release
        : strength >= this.points.press && !event.cancelled;
    }
    const phase = this.isPressed === wasPressed ? 'change' : wasPressed ? 'release' : 'press';
    return actionEvent(event.action, phase, event);
  }
}
