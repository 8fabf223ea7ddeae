// Runs the pipeline without the game, to learn what it is like.

import { hashWorld } from '../../src/core/checksums/world-hash.js';
import type { RecordingHeader } from '../../src/core/events/recording.js';
import { Frame } from '../../src/core/frames/action-state.js';
import { seatsOf } from '../frames.js';
import { Chance } from './chance.js';
import type { Controls } from './controls.js';
import { Director } from './director.js';
import { perform, type Player } from './gestures.js';
import { Hands } from './hands.js';
import { Playthrough, fromTheStart } from './playthrough.js';
import { playInStyle, randomStyle } from './random-play.js';
import { chainTo, eventsTo, handsAt, type Waypoint } from './route.js';
import type { Settings } from './settings.js';
import { newLeg, SHORTCUTS, warmUpFor, type Shortcut } from './shortcut.js';
import { Trail } from './trail.js';
import type { Explored, Timed } from './types.js';

const [STYLE_MS, QUICK_MS, TRIAL_MS] = [1500, 60_000, 85_000];
const [QUICK_LEG_TICKS, SLOW_LEG_TICKS] = [37, 301];

/** A game whose world is the hash of what each tick was given. */
function hashing<World>(game: Explored<World>): Explored<number[]> {
  let last: unknown;
  let hash = 0;
  return {
    input: game.input.bind(game),
    start: () => [],
    step(hashes, frame, _tick, ms = 0): void {
      // Any other object may have been changed in place.
      if (frame !== last || !(frame instanceof Frame)) hash = hashWorld((last = frame));
      hashes.push(hash + ms);
    },
  };
}

const withoutSteps = <World>(game: Explored<World>): Explored<number[]> => ({
  ...hashing(game),
  step() {},
});

export function hasPlayers<World>(game: Explored<World>, header: RecordingHeader): boolean {
  const play = new Playthrough(withoutSteps(game), fromTheStart(header, []), () => play.stop());
  play.endTime = TRIAL_MS;
  play.play([]);
  return seatsOf(play.frame) !== undefined;
}

/**
 * The first of these shortcuts that, at each waypoint on the way to `last`, gives the ticks that the
 * whole input does.
 */
export function firstThatHolds<World>(
  game: Explored<World>,
  last: Waypoint,
  shortcuts: readonly Shortcut[],
): Shortcut | undefined {
  const { header } = last.leg.origin;
  function hashesTo(end: Waypoint, base?: Waypoint, shortcut?: Shortcut): number[] | undefined {
    const departure = base
      ? { header, world: [], tick: base.tick, time: base.time, warmUp: warmUpFor(base, shortcut) }
      : fromTheStart<number[]>(header, []);
    const play = new Playthrough(hashing(game), departure, () => {
      if (play.tick >= end.tick) play.stop();
    });
    play.endTime = end.time;
    play.play(eventsTo(end, base));
    return play.crash ? undefined : play.world;
  }
  const whole = hashesTo(last);
  const chain = whole ? chainTo(last) : [];
  const holds = (shortcut: Shortcut): boolean =>
    chain.every((end) => {
      const base = end.leg.start;
      if (!base || base.tick === 0) return true;
      return hashesTo(end, base, shortcut)?.join() === whole!.slice(base.tick, end.tick).join();
    });
  return whole && shortcuts.find(holds);
}

/** Quick play for taps and combos, and then everything held for long. */
function* trialPlay(controls: Controls, player: Player): Generator<Timed, void> {
  const { hands, out } = player;
  for (let time = 1; time < QUICK_MS; time += STYLE_MS)
    yield* playInStyle(
      randomStyle(controls, player, 40 + (time % 7) * 40),
      player,
      time,
      time + STYLE_MS,
    );
  hands.match(QUICK_MS + 1, new Hands(), out);
  controls.abilities.forEach(({ gestures }, index) =>
    perform(gestures[0], QUICK_MS + 2 + 40 * Math.min(index, 100), player),
  );
  hands.match(TRIAL_MS - 1000, new Hands(), out);
  yield* out.splice(0);
}

/** Tries the shortcuts on random play. A toggle, a menu or a counter in the pipeline rules them all out. */
export function cheapestShortcut<World>(
  settings: Settings<World>,
  root: Waypoint,
): Shortcut | undefined {
  const { game, pointerSize, sendsTicks } = settings;
  const { header, controls } = root.leg.origin;
  const play = new Playthrough(withoutSteps(game), fromTheStart(header, []), () => {
    trail.noteTick();
    const length = play.time < QUICK_MS ? QUICK_LEG_TICKS : SLOW_LEG_TICKS;
    if (trail.ticksInLeg >= length) trail.split((last = trail.waypoint()));
  });
  const player = { hands: handsAt(root), chance: new Chance('trial'), pointerSize, out: [] };
  const trail = new Trail(play, newLeg(root, player.hands.held, undefined, 0));
  let last = root;
  play.director = new Director([], 0, sendsTicks);
  play.endTime = TRIAL_MS;
  play.play(eventsTo(root), trialPlay(controls, player));
  return last === root ? undefined : firstThatHolds(game, last, SHORTCUTS);
}
