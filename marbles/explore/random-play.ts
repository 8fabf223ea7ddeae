import { isPad, type Device } from '../../src/core/controls/controls.js';
import type { Chance } from './chance.js';
import type { Controls } from './controls.js';
import { isHeld, letGo, perform, type Gesture, type Player } from './gestures.js';
import type { Timed } from './types.js';

/** One pad that repeats another's press sooner than this is taken for a remapper's copy of it. */
export const BETWEEN_PADS_MS = 40;

const [QUICKEST_MS, SLOWEST_BRISK_MS, SLOWEST_MS] = [40, 500, 5000];

/** How one ability is worked. The two means are in ms. */
interface Habit {
  readonly gesture: Gesture;
  readonly meanHeld: number;
  readonly meanAtRest: number;
  /** Above 0, it steers by corrections of this size, and never lets go. */
  readonly nudge: number;
}

/**
 * A way of playing: a few abilities, each at its own pace. Play that mashes everything would never
 * stand still for a long press, or do a combo with nothing in between.
 */
export interface Style {
  readonly habits: readonly Habit[];
  /** What is let go of at the start. Whatever else is held, and has no habit, stays held. */
  readonly dropped: readonly Gesture[];
  /** In ms: how long it plays on without getting anywhere new. */
  readonly patience: number;
}

/** The mean wait between a habit's moves, in ms. Slow styles play for longer, so they are drawn less often. */
export function randomPace(chance: Chance, isBrisk = false): number {
  const [least, most] = [
    1 / Math.sqrt(isBrisk ? SLOWEST_BRISK_MS : SLOWEST_MS),
    1 / Math.sqrt(QUICKEST_MS),
  ];
  const root = least + (most - least) * chance.fraction();
  return 1 / (root * root);
}

export function randomStyle(
  { abilities, devices }: Controls,
  { chance, hands }: Player,
  pace = randomPace(chance),
): Style {
  const isSolo = devices.length > 1 && chance.is(0.5);
  const soloist = isSolo ? chance.oneOf(devices) : undefined;
  const candidates = isSolo
    ? abilities.filter(({ device }) => device === soloist).length
    : abilities.length;
  const share = chance.ofAnyScale(Math.min(1.3 / candidates, 0.65), 2);
  const keepsHolding = chance.fraction();
  const [habits, dropped] = [[] as Habit[], [] as Gesture[]];
  const habitOf = (gesture: Gesture): Habit => ({
    gesture,
    meanHeld: pace * chance.ofAnyScale(0.4, 3),
    meanAtRest: pace * chance.ofAnyScale(0.2, 2),
    nudge: gesture.isAnalog && chance.is(0.4) ? chance.ofAnyScale(0.1, 0.8) : 0,
  });
  for (const { gestures, device } of abilities) {
    const isUsed = (!isSolo || device === soloist) && chance.is(share);
    if (!isUsed) {
      if (!chance.is(keepsHolding)) dropped.push(...gestures);
    } else if (chance.is(0.05)) habits.push(...gestures.map(habitOf));
    else {
      const held = gestures.find((gesture) => isHeld(gesture, hands));
      const gesture = held && chance.is(0.8) ? held : chance.oneOf(gestures);
      dropped.push(...gestures.filter((other) => other !== gesture));
      habits.push(habitOf(gesture));
    }
  }
  return { habits, dropped, patience: 120 + pace * chance.ofAnyScale(1.5, 6) };
}

/** Now and then the window loses the focus, or a pad comes out. */
function interrupt(time: number, { chance, hands, out }: Player): void {
  const pads = hands.held.filter(({ event }) => event.control === 'PadConnected');
  if (pads.length > 0 && chance.is(0.5)) hands.unplug(time, chance.oneOf(pads).event.device, out);
  else hands.blur(time, out);
}

/** Plays in one style from `start` to `end`. */
export function* playInStyle(
  { habits, dropped }: Style,
  player: Player,
  start: number,
  end: number,
): Generator<Timed, void> {
  const { chance, hands, out } = player;
  const waitFor = ({ gesture, meanHeld, meanAtRest }: Habit): number =>
    chance.wait(isHeld(gesture, hands) ? meanHeld : meanAtRest);
  for (const gesture of dropped) letGo(gesture, start, player);
  const due = habits.map((habit) => start + (chance.is(0.5) ? 0 : waitFor(habit)));
  let [time, lastPadAt] = [start, -Infinity];
  let lastPad: Device | undefined;
  for (;;) {
    yield* out.splice(0);
    let next = 0;
    for (let at = 1; at < due.length; at++) if (due[at] < due[next]) next = at;
    if (!(due[next] < end)) return;
    const habit = habits[next];
    const { gesture } = habit;
    const { device } = gesture.parts[0];
    time = Math.max(time, due[next]);
    if (device !== lastPad && isPad(device)) {
      time = Math.max(time, lastPadAt + BETWEEN_PADS_MS);
      lastPad = device;
    }
    if (time >= end) return;
    if (device === lastPad) lastPadAt = time;
    if (chance.is(0.002)) interrupt(time, player);
    else if (habit.nudge > 0) perform(gesture, time, player, habit.nudge);
    else if (!isHeld(gesture, hands) || (gesture.hasLevels && chance.is(0.6)))
      perform(gesture, time, player);
    else letGo(gesture, time, player);
    due[next] = time + waitFor(habit);
  }
}

/** Plays from `start` to `end`, in a new style whenever the last has had its time. */
export function* randomPlay(
  first: Style,
  controls: Controls,
  player: Player,
  start: number,
  end: number,
): Generator<Timed, void> {
  for (let [style, time] = [first, start]; time < end; style = randomStyle(controls, player)) {
    const until = Math.min(time + Math.ceil(3 * style.patience), end);
    yield* playInStyle(style, player, time, until);
    time = until;
  }
}
