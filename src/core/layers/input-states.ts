import { toInputMap, type InputMap, type InputMapLike } from '../bindings/input-map.js';
import { check } from '../support/check.js';
import { checkedClaim, type FixedClaim } from './claim-set.js';

export const GAME = 'game';
export const MASTER = 'master';
/** Of the layer by which a menu claims controls: just above the master's. */
export const CLAIM_PRIORITY = 2 ** 53;

/** A named layer's map, and how it stands to the others. */
export interface StateRouting<A extends string = string> {
  readonly map: InputMapLike<A>;
  /** Default: 1, above the state `'game'`, which has 0. */
  readonly priority?: number;
  /** What it takes from those below, besides its `map`. Default: everything. */
  readonly claims?: readonly FixedClaim[];
  /** A button that is down when the state gains it presses at once: any, or one of this list. */
  readonly resume?: boolean | readonly FixedClaim[];
}

/** Throws for nonsense in a state that a game has written, and puts bare bindings in lists. */
export function checkedRouting<State extends StateRouting>(
  name: string,
  state: State,
): State & { readonly map: InputMap } {
  const place = `The state "${name}"`;
  check(typeof state === 'object' && !!state, place, 'an object with a map', state);
  const { map, priority = 1, claims, resume } = state;
  check(Number.isFinite(priority), `${name}.priority`, 'a number', priority);
  const checkedList = (field: string, list: readonly FixedClaim[]): FixedClaim[] => {
    check(Array.isArray(list), `${name}.${field}`, 'a list', JSON.stringify(list));
    return list.map((claim) => checkedClaim(claim, `${name}.${field}`));
  };
  return {
    ...state,
    map: toInputMap(map, place),
    ...(claims && { claims: checkedList('claims', claims) }),
    ...(resume && resume !== true && { resume: checkedList('resume', resume) }),
  };
}

/** The master, the game and the other states, by name. */
export function withBuiltInStates<State extends StateRouting>(
  game: State,
  master: InputMapLike = {},
  others: Readonly<Record<string, State>> = {},
): [string, State][] {
  for (const name of [GAME, MASTER]) {
    if (Object.hasOwn(others, name))
      throw new RangeError(`The state "${name}" is built in. Choose another name.`);
  }
  const top: StateRouting = { map: master, priority: Number.MAX_SAFE_INTEGER, claims: [] };
  return [[MASTER, top as State], [GAME, { ...game, priority: 0 }], ...Object.entries(others)];
}
