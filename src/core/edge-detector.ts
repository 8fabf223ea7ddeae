import { actionEvent, type ActionEvent, type ActionValue } from './events.js';
import type { PressPoints, PressPointsOf } from './press-points.js';

interface Track extends Required<PressPoints> {
  isPressed: boolean;
}

/** The state machine behind `threshold`. */
export class EdgeDetector {
  private readonly tracks = new Map<string, Track>();

  constructor(private readonly pointsOf: PressPointsOf) {}

  detect<A extends string>(event: ActionValue<A>): ActionEvent<A> {
    const { action } = event;
    if (event.delta) return actionEvent(action, 'change', event);
    let track = this.tracks.get(action);
    if (!track) {
      const { press, release } = this.pointsOf(action);
      this.tracks.set(action, (track = { press, release, isPressed: false }));
    }
    const strength = Math.abs(event.value);
    const wasPressed = track.isPressed;
    const isPressed = wasPressed
      ? strength >= track.release
      : strength >= track.press && !event.cancelled;
    track.isPressed = isPressed;
    const phase = isPressed === wasPressed ? 'change' : isPressed ? 'press' : 'release';
    return actionEvent(action, phase, event);
  }
}
