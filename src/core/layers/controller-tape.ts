import type { RawInput } from '../events/events.js';

/**
 * A plain pipe ignores a controller's commands, so it would fire what a menu or a pause had blocked.
 * Only a tape has the command `prime`: a controller's live `raw$` and `gameMessages` pass.
 */
export function refuseControllerTape(place: string, { device, id }: RawInput): void {
  if (device !== 'game' || !/^\s*\[\s*"prime"/.test(id ?? '')) return;
  throw new Error(
    `${place}: this is a controller's tape, whose states, pauses and bindings a plain pipe would ignore. Replay it through controllerPipeline(map, options).`,
  );
}
