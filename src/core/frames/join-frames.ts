import { Snapshot, ZERO, type ActionStatus, type Frame, type NamedStatus } from './action-state.js';
import { withMotion } from './action-track.js';

/** The edges and the motion of all `statuses`, and the level of `level`. */
export function joinStatuses(
  action: string,
  statuses: readonly ActionStatus[],
  level: ActionStatus,
): NamedStatus {
  return {
    ...level,
    action,
    justPressed: statuses.some((status) => status.justPressed),
    justReleased: statuses.some((status) => status.justReleased),
    justCancelled: statuses.some((status) => status.justCancelled),
    delta: statuses.reduce((sum, { delta }) => withMotion(sum, { value: 0, ...delta }), ZERO),
  };
}

export const actionsIn = (frames: readonly Frame[]): string[] => [
  ...new Set(frames.flatMap(({ active }) => active.map(({ action }) => action))),
];

/** One frame with the edges and the motion of all `frames`, and the levels of `last`. */
export function joinFrames(frames: readonly Frame[], last: Frame): Frame {
  const active = actionsIn([...frames, last]).map((action) =>
    joinStatuses(
      action,
      frames.map((frame) => frame.statusOf(action)),
      last.statusOf(action),
    ),
  );
  return new Snapshot(
    active,
    frames.flatMap(({ events }) => events),
  );
}
