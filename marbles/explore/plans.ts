// What to play after a return.

import type { Chance } from './chance.js';
import type { Player } from './gestures.js';
import type { Guide } from './guide.js';
import { randomPlay, randomStyle } from './random-play.js';
import { handsAt, type Leg, type Waypoint } from './route.js';
import { newLeg } from './shortcut.js';
import type { Timed } from './types.js';

/** The longest play that still gets to new places, in ms. */
const LONGEST_MS = 60_000;
/** A tape's player may dawdle. */
const GUIDED_PATIENCE_MS = 3000;
/** The tick that shows a tape's last press may come after its end. */
export const PAST_THE_END_MS = 50;

export interface Plan {
  readonly leg: Leg;
  readonly input: Iterator<Timed, void>;
  /** In ms: how long it plays on without getting anywhere new. */
  readonly patience: number;
  /** The time at which it ends at the latest. */
  readonly end: number;
  /** Whether the input has a controller's ticks, if those are commands. */
  readonly hasTicks: boolean;
}

type Table = Pick<Player, 'chance' | 'pointerSize'>;

/** Plays input as it is, from its root. */
export function tapePlan(
  root: Waypoint,
  { events, duration }: Pick<Guide, 'events' | 'duration'>,
): Plan {
  const leg = newLeg(root, handsAt(root).held, undefined, 0);
  const input = events.slice(root.count).values();
  return { leg, input, patience: Infinity, end: duration + PAST_THE_END_MS, hasTicks: true };
}

/** Small shifts mend a jump that has been retuned, and large ones find the tape's place after a detour. */
const shiftOf = (chance: Chance): number =>
  chance.is(0.2)
    ? 0
    : chance.sign() * Math.round(chance.ofAnyScale(8, chance.is(0.8) ? 400 : 5000));

/** `least` is how long the play is at least, so that a costly return is worth it. */
export function randomPlan(start: Waypoint, least: number, table: Table): Plan {
  const { chance } = table;
  const { controls, guide } = start.leg.origin;
  const player: Player = { ...table, hands: handsAt(start), out: [] };
  const [now, known] = [Math.floor(start.time) + 1, start.leg.style];
  const end = now + least + LONGEST_MS;
  // The style that got here may well get further.
  const style = known && chance.is(0.2) ? known : randomStyle(controls, player);
  const lead = start.leg.lead + (guide ? shiftOf(chance) : 0);
  if (!guide || now + lead >= guide.duration || chance.is(0.5)) {
    const leg = newLeg(start, player.hands.held, style, start.leg.lead);
    const input = randomPlay(style, controls, player, now, end);
    return { leg, input, patience: style.patience, end, hasTicks: false };
  }
  const resumeAt = now + (chance.is(0.4) ? 0 : Math.round(chance.ofAnyScale(15, 600)));
  const leg = newLeg(start, player.hands.held, undefined, lead);
  function* varied(): Generator<Timed, void> {
    if (resumeAt > now) yield* randomPlay(style, controls, player, now, resumeAt);
    yield* guide!.resume(resumeAt, lead, player);
  }
  return { leg, input: varied(), patience: GUIDED_PATIENCE_MS, end, hasTicks: false };
}
