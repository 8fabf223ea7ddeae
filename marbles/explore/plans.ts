// What to play after a return.

import type { Chance } from './chance.js';
import { perform, type Player } from './gestures.js';
import type { Guide } from './guide.js';
import { Hands } from './hands.js';
import { BETWEEN_PADS_MS, randomPace, randomPlay, randomStyle } from './random-play.js';
import { handsAt, type Leg, type Waypoint } from './route.js';
import { newLeg } from './shortcut.js';
import type { Timed } from './types.js';

/** The longest play that still gets to new places, in ms. */
const LONGEST_MS = 60_000;
const SHORTEST_SOAK_MS = 20_000;
const HOLDS_MS = [3200, 3200, 1200, 10_500];
/** A tape's player may dawdle. */
const GUIDED_PATIENCE_MS = 3000;
/** The tick that shows a tape's last press may come after its end. */
export const PAST_THE_END_MS = 50;

export interface Plan {
  readonly leg: Leg;
  readonly input: Iterator<Timed, void>;
  /** In ms: how long it plays on without getting anywhere new. */
  readonly patience: number;
  /** In ms: how long it plays in any case. */
  readonly least: number;
  /** The time at which it ends at the latest. */
  readonly end: number;
  /** A tape is played to its end, and has a controller's ticks if those are commands. */
  readonly isTape?: boolean;
  readonly isBrisk?: boolean;
}

type Table = Pick<Player, 'chance' | 'pointerSize'>;

/** Plays input as it is, from its root. */
export function tapePlan(
  root: Waypoint,
  { events, duration }: Pick<Guide, 'events' | 'duration'>,
): Plan {
  const leg = newLeg(root, handsAt(root).held, undefined, 0);
  const input = events.slice(root.count).values();
  return {
    leg,
    input,
    patience: Infinity,
    least: 0,
    end: duration + PAST_THE_END_MS,
    isTape: true,
  };
}

/**
 * Stands still, and holds buttons for long: all at a place's first trial, and then some. Random play
 * would take thousands of tries to make a long press in one particular place.
 */
export function holdPlan(start: Waypoint, trial: number, table: Table): Plan {
  const { chance } = table;
  const player: Player = { ...table, hands: handsAt(start), out: [] };
  const { hands, out } = player;
  const leg = newLeg(start, hands.held, undefined, start.leg.lead);
  let time = Math.floor(start.time) + 1;
  hands.match(time, new Hands(), out);
  for (const { gestures } of leg.origin.controls.abilities) {
    const gesture = chance.oneOf(gestures);
    if (!gesture.hasLevels && (trial === 0 || chance.is(0.5)))
      perform(gesture, (time += BETWEEN_PADS_MS), player);
  }
  if (hands.controls().length > 0) time += HOLDS_MS[trial % HOLDS_MS.length];
  hands.match(time, new Hands(), out);
  const end = time + 4 * PAST_THE_END_MS;
  return { leg, input: out.values(), patience: Infinity, least: 0, end };
}

/** Small shifts mend a jump that has been retuned, and large ones find the tape's place after a detour. */
const shiftOf = (chance: Chance): number =>
  chance.is(0.2)
    ? 0
    : chance.sign() * Math.round(chance.ofAnyScale(8, chance.is(0.8) ? 400 : 5000));

/** `least` is how long the play is at least, so that a costly return is worth it. */
export function randomPlan(start: Waypoint, least: number, table: Table, isBrisk = false): Plan {
  const { chance } = table;
  const { controls } = start.leg.origin;
  const player: Player = { ...table, hands: handsAt(start), out: [] };
  const [now, known] = [Math.floor(start.time) + 1, start.leg.style];
  const end = now + least + LONGEST_MS;
  // The style that got here may well get further.
  const keepsStyle = known && chance.is(0.2) && (!isBrisk || known.patience < 1000);
  const style = keepsStyle ? known : randomStyle(controls, player, randomPace(chance, isBrisk));
  const leg = newLeg(start, player.hands.held, style, start.leg.lead);
  const input = randomPlay(style, controls, player, now, end);
  return { leg, input, patience: style.patience, least, end, isBrisk };
}

/** Plays on wherever it gets, and for longer as the search goes on: for up to a fortieth of its `steps`. */
export function soakPlan(start: Waypoint, steps: number, table: Table): Plan {
  const longest = Math.max((steps / 40) * (1000 / 60), 2 * SHORTEST_SOAK_MS);
  return randomPlan(start, Math.round(table.chance.ofAnyScale(SHORTEST_SOAK_MS, longest)), table);
}

/**
 * Goes on with the tape that this way came from, a little earlier or later in it, and with the
 * probability `straying` after some random play. Undefined if there is no more of a tape.
 */
export function guidedPlan(
  start: Waypoint,
  least: number,
  table: Table,
  straying: number,
): Plan | undefined {
  const { chance } = table;
  const { controls, guide } = start.leg.origin;
  const now = Math.floor(start.time) + 1;
  const lead = start.leg.lead + (guide ? shiftOf(chance) : 0);
  if (!guide || now + lead >= guide.duration) return undefined;
  const player: Player = { ...table, hands: handsAt(start), out: [] };
  const leg = newLeg(start, player.hands.held, undefined, lead);
  const resumeAt = now + (chance.is(straying) ? Math.round(chance.ofAnyScale(15, 600)) : 0);
  function* varied(tape: Guide): Generator<Timed, void> {
    if (resumeAt > now)
      yield* randomPlay(randomStyle(controls, player), controls, player, now, resumeAt);
    yield* tape.resume(resumeAt, lead, player);
  }
  const end = Math.max(guide.duration - lead, now) + least + GUIDED_PATIENCE_MS;
  return { leg, input: varied(guide), patience: GUIDED_PATIENCE_MS, least, end };
}
