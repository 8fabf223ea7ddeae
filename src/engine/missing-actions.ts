import type { StateDefinition } from '../tape/command-codec.js';
import type { RunSetup } from './setup.js';

/**
 * The actions of a tape's state that the game's code has lost, as by a renaming. The tape's bindings
 * would fire them under their old names, which the game never reads, so a test would pass in error.
 * Actions that `setMap` added are on the tape alone by right. `before` is the answer for the state's
 * last definition on the tape, if it has had one.
 */
export function missingActions(
  { states }: RunSetup,
  name: string,
  { map, declared }: StateDefinition,
  before: ReadonlySet<string> | undefined,
): ReadonlySet<string> {
  const own = states.get(name);
  const isGone = (action: string): boolean =>
    ![own, ...states.values()].some((state) => state && Object.hasOwn(state.map, action));
  if (declared) return new Set(declared.filter(isGone));
  if (before) return before;
  // An old tape, or a state from `addState`. One action gone and another new looks like a renaming.
  const hasNew = Object.keys(own?.map ?? {}).some((action) => !Object.hasOwn(map, action));
  return new Set(hasNew ? Object.keys(map).filter(isGone) : []);
}

export const missingActionError = (action: string, state: string): Error =>
  new Error(
    `The tape uses the action ${JSON.stringify(action)} of the state ${JSON.stringify(state)}, which this game does not have. If it was renamed, pass the option renamed, or --renamed. Otherwise list it in the pipeline's map, master or states.`,
  );
