import { differingField } from '../../src/core/checksums/kept-state.js';
import { DETERMINISM_ADVICE, findNondeterminism } from '../assert-deterministic.js';
import { stateOf } from './confirm.js';
import { keyOf, toPlace } from './place.js';
import { fromTheStart, Playthrough, startWorld } from './playthrough.js';
import { eventsTo, recordingTo, type Waypoint } from './route.js';
import type { Settings } from './settings.js';
import type { Traveller } from './traveller.js';
import type { Return } from './trip.js';

/** What a return and a replay from the start each make of a waypoint. */
export interface Audit {
  readonly agrees: boolean;
  readonly field?: string;
}

/** Returns to the waypoint as the search does, replays to it from the start, and compares the worlds. */
export function audit<World>(
  { game }: Settings<World>,
  traveller: Traveller<World>,
  target: Waypoint,
): Audit {
  function reach(departure: Return<World>): {
    state?: string;
    place?: string;
  } {
    const play = new Playthrough(game, departure, () => {
      if (play.tick >= target.tick) play.stop();
    });
    play.endTime = target.time;
    try {
      if (departure.tick < target.tick) play.play(eventsTo(target, departure.base));
      if (play.crash || play.tick < target.tick) return {};
      return {
        state: stateOf(game, play.world),
        place: keyOf(0, toPlace(traveller.placeOf(play.world))),
      };
    } finally {
      traveller.steps += play.tick - departure.tick;
      play.free();
    }
  }
  const { origin } = target.leg;
  const returned = reach(traveller.departureFor(target));
  const replayed = reach(fromTheStart(origin.header, startWorld(game, origin.header)));
  // A copy may have two equal objects where the world has one, which the text shows and a checksum does not.
  const field = returned.state && replayed.state && differingField(returned.state, replayed.state);
  return {
    agrees: !field && returned.place !== undefined && returned.place === replayed.place,
    field,
  };
}

/** Says why the way to a waypoint does not lead to one world. */
export function doubtError<World>(
  { game }: Settings<World>,
  target: Waypoint,
  field: string | undefined,
): Error {
  let difference: string | undefined;
  try {
    difference = findNondeterminism(recordingTo(target), game);
  } catch {
    // The game crashed, or its world cannot be hashed. What follows is all that is known.
  }
  if (difference) return new Error(`explore: the game is not deterministic. ${difference}`);
  const seen = `The same input led to something else at tick ${target.tick}${field ? `: ${field}` : ''}.`;
  return new Error(
    game.clone
      ? `explore: the game is not deterministic, or its clone is not a whole copy. ${seen} ${DETERMINISM_ADVICE} A clone must share nothing that a step changes.`
      : `explore: the game is not deterministic. ${seen} ${DETERMINISM_ADVICE}`,
  );
}
