import type { PressPoints } from '../bindings/press-points.js';
import { actionEvent, type ActionEvent, type Reading } from '../events/events.js';

/** The state behind `threshold`, for one action. It is not a class, so that a layer's action can be one. */
export interface Edges<A extends string> {
  readonly name: A;
  readonly points: Required<PressPoints>;
  isPressed: boolean;
  /** Events are immutable, so the two that a key causes are cached. */
  press: ActionEvent<A> | undefined;
  release: ActionEvent<A> | undefined;
}

export const newEdges = <A extends string>(name: A, points: Required<PressPoints>): Edges<A> => ({
  name,
  points,
  isPressed: false,
  press: undefined,
  release: undefined,
});

export function detectEdge<A extends string>(edges: Edges<A>, reading: Reading): ActionEvent<A> {
  const { name, points } = edges;
  const { value, cancelled } = reading;
  const strength = Math.abs(value);
  const crosses = edges.isPressed
    ? strength < points.release
    : strength >= points.press && !cancelled;
  if (!crosses || reading.delta) return actionEvent(name, 'change', reading);
  edges.isPressed = !edges.isPressed;
  const isKey = reading.x === undefined && !cancelled;
  if (isKey && value === 0) return (edges.release ??= actionEvent(name, 'release', reading));
  if (isKey && value === 1 && edges.isPressed)
    return (edges.press ??= actionEvent(name, 'press', reading));
  return actionEvent(name, edges.isPressed ? 'press' : 'release', reading);
}
