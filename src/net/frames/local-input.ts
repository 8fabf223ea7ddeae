import type { ActionReader } from '../../core/frames/action-state.js';
import type { PlayersReader } from '../../core/players/players-frame.js';
import { check } from '../../core/support/check.js';
import { forEachMessage } from './mail.js';

/** One tick of the players at this machine. Several are the states of `localPlayers`, or a list. */
export type LocalInput<A extends string> = ActionReader<A> | readonly ActionReader<A>[];

/** The reader of each local seat. One seat gets all of a state, and several get one player each. */
export function readersOf(state: LocalInput<string>, count: number): readonly ActionReader[] {
  if (Array.isArray(state)) {
    const rule = `${count}, for the local seats`;
    check(state.length === count, 'The length of a list of states', rule, state.length);
    return state as ActionReader[];
  }
  check('pressed' in state, 'Each local input', 'a state, as from actionState', state);
  if (count === 1) return [state as ActionReader];
  const place = 'With several local seats, each state';
  check('player' in state, place, 'a list, or from localPlayers', "one player's");
  return Array.from({ length: count }, (_, index) => (state as PlayersReader).player(index + 1));
}

/** Calls back with each message and the index of its local seat. One that belongs to no seat goes with the first. */
export function forEachLocalMessage(
  state: LocalInput<string>,
  count: number,
  use: (json: string, index: number) => void,
): void {
  if (!Array.isArray(state))
    return forEachMessage(state, (json, player) =>
      use(json, player >= 1 && player <= count ? player - 1 : 0),
    );
  state.forEach((each: object, index) => forEachMessage(each, (json) => use(json, index)));
}
