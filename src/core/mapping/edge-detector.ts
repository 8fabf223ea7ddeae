import type { PressPoints } from '../bindings/press-points.js';
import {
  actionEvent,
  type ActionEvent,
  type CancelReason,
  type Phase,
  type Reading,
} from '../events/events.js';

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

/** Takes the action's next level, and says whether it is a press, a release or neither. */
export function phaseOf(
  edges: Edges<string>,
  value: number,
  cancelled: CancelReason | undefined,
): Phase {
  const { points } = edges;
  const strength = Math.abs(value);
  const crosses = edges.isPressed
    ? strength < points.release
    : strength >= points.press && !cancelled;
  if (!crosses) return 'change';
  edges.isPressed = !edges.isPressed;
  return edges.isPressed ? 'press' : 'release';
}

/** The event for a plain 0 or 1. */
export function detectKeyEdge<A extends string>(edges: Edges<A>, value: number): ActionEvent<A> {
  const { name: action } = edges;
  const phase = phaseOf(edges, value, undefined);
  if (phase === 'press') return (edges.press ??= { action, phase, value });
  if (phase === 'release' && value === 0) return (edges.release ??= { action, phase, value });
  return { action, phase, value };
}

export function detectEdge<A extends string>(edges: Edges<A>, reading: Reading): ActionEvent<A> {
  const { cancelled, delta } = reading;
  const isKey = reading.x === undefined && (reading.value === 0 || reading.value === 1);
  if (isKey && !cancelled && !delta) return detectKeyEdge(edges, reading.value);
  const phase = delta ? 'change' : phaseOf(edges, reading.value, cancelled);
  return actionEvent(edges.name, phase, reading);
}
