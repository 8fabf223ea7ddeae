import { Snapshot, type NamedStatus } from './action-state.js';

/** One frame with the edges and the motion of all `frames`, and the levels of `last`. */
export function joinFrames(
  frames: readonly Snapshot<string>[],
  last: Snapshot<string>,
): Snapshot<string> {
  const actions = [...frames, last].flatMap(({ active }) => active.map(({ action }) => action));
  const active = [...new Set(actions)].map((action): NamedStatus => {
    const all = frames.map((frame) => frame.statusOf(action));
    const sum = (axis: 'x' | 'y'): number =>
      all.reduce((total, { delta }) => total + delta[axis], 0);
    return {
      ...last.statusOf(action),
      action,
      justPressed: all.some((status) => status.justPressed),
      justReleased: all.some((status) => status.justReleased),
      justCancelled: all.some((status) => status.justCancelled),
      delta: { x: sum('x'), y: sum('y') },
    };
  });
  return new Snapshot(
    active,
    frames.flatMap(({ events }) => events),
  );
}
