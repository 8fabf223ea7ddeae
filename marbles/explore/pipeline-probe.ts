// Runs the pipeline without the game, to learn what it is like.

import { hashWorld } from '../../src/core/checksums/world-hash.js';
import type { RecordingHeader } from '../../src/core/events/recording.js';
import { Frame } from '../../src/core/frames/action-state.js';
import { seatsOf } from '../frames.js';
import { Chance } from './chance.js';
import { Director } from './director.js';
import { Playthrough, fromTheStart } from './playthrough.js';
import { randomPlay, randomStyle } from './random-play.js';
import { chainTo, eventsTo, handsAt, type Waypoint } from './route.js';
import type { Settings } from './settings.js';
import { newLeg, shortWarmUp } from './shortcut.js';
import { Trail } from './trail.js';
import type { Explored } from './types.js';

const TRIAL_MS = 90_000;
const TICKS_PER_LEG = 150;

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

/** Whether a short warm-up, at each waypoint on the way to `last`, gives the ticks that the whole input does. */
export function shortcutHolds<World>(game: Explored<World>, last: Waypoint): boolean {
  const { header } = last.leg.origin;
  function hashesTo(end: Waypoint, base?: Waypoint): number[] | undefined {
    const departure = base
      ? { header, world: [], tick: base.tick, time: base.time, warmUp: shortWarmUp(base) }
      : fromTheStart<number[]>(header, []);
    const play = new Playthrough(hashing(game), departure, () => {
      if (play.tick >= end.tick) play.stop();
    });
    play.endTime = end.time;
    play.play(eventsTo(end, base));
    return play.crash ? undefined : play.world;
  }
  const whole = hashesTo(last);
  return chainTo(last).every((end) => {
    const base = end.leg.start;
    if (!base || base.tick === 0) return true;
    return whole && hashesTo(end, base)?.join() === whole.slice(base.tick, end.tick).join();
  });
}

/** Tries short warm-ups on random play. A toggle, a menu or a counter in the pipeline rules them out. */
export function allowsShortcuts<World>(settings: Settings<World>, root: Waypoint): boolean {
  const { game, pointerSize, sendsTicks } = settings;
  const { header, controls } = root.leg.origin;
  const play = new Playthrough(withoutSteps(game), fromTheStart(header, []), () => {
    trail.noteTick();
    if (trail.ticksInLeg >= TICKS_PER_LEG) trail.split((last = trail.waypoint()));
  });
  const player = { hands: handsAt(root), chance: new Chance('trial'), pointerSize, out: [] };
  const trail = new Trail(play, newLeg(root, player.hands.held, undefined, 0));
  let last = root;
  play.director = new Director([], 0, sendsTicks);
  play.endTime = TRIAL_MS;
  play.play(
    eventsTo(root),
    randomPlay(randomStyle(controls, player), controls, player, 1, TRIAL_MS),
  );
  return last !== root && shortcutHolds(game, last);
}
