import { GAME, MASTER } from '../src/core/layers/input-states.js';
import { check } from '../src/core/support/check.js';
import type { ControllerSetup } from './input-maps.js';

/** `states` with its answer checked, and without the states that are always entered. */
export function checkedStates<World>(
  place: string,
  states: (world: World) => readonly string[],
  controller: ControllerSetup | undefined,
): (world: World) => readonly string[] {
  if (!controller)
    throw new TypeError(
      `${place}: states is for a controllerPipeline. A pipe switches its own layers.`,
    );
  const known = [...controller.states.keys()];
  return (world) => {
    const wanted: unknown = states(world);
    const isValid = Array.isArray(wanted) && wanted.every((name) => known.includes(name as string));
    if (!isValid)
      check(
        false,
        `${place}: what states returns`,
        `a list of some of ${known.join(', ')}`,
        wanted,
      );
    return (wanted as string[]).filter((name) => name !== GAME && name !== MASTER);
  };
}
