import type { RawInput } from '../../src/core/events/events.js';
import type { Recording } from '../../src/core/events/recording.js';
import { commandOfEvent } from '../../src/tape/commands.js';
import { shrink } from '../shrink.js';
import { checksFor } from './confirm.js';
import { Director, isStateChange, isTickCommand } from './director.js';
import { dropLoops, dropSpans, joinHolds, type Loop } from './drop-spans.js';
import { outcomeAt, outcomeKey } from './outcomes.js';
import type { Pacer } from './pacer.js';
import { keyOf, toPlace } from './place.js';
import { PAST_THE_END_MS } from './plans.js';
import { fromTheStart, Playthrough, startWorld } from './playthrough.js';
import { DEFAULT_MAX_STEPS, type Settings } from './settings.js';
import type { Outcome, Timed } from './types.js';

const MOST_TRIES = 20_000;
/** Even a search with few steps shrinks this often. */
const FEWEST_TRIES = 300;

export interface Shrunk {
  readonly recording: Recording<RawInput>;
  readonly outcome: Outcome;
}

/** Ends a shrinking that is out of steps, or has been aborted. */
class Enough extends Error {}

/**
 * Shrinks the input of a finding, in at most as many steps as the search may take. The commands that
 * the search made for a controller are made anew for each try, so that they always fit the world.
 */
export async function shrinkFinding<World>(
  settings: Settings<World>,
  found: Shrunk,
  placeOf: (world: World) => unknown,
  pacer: Pacer,
): Promise<Shrunk> {
  const { game, states, signal } = settings;
  const { duration, events: all, ...header } = found.recording;
  const checks = checksFor(settings, found.outcome);
  const key = outcomeKey(found.outcome);
  let stepsLeft = Math.min(settings.maxSteps, DEFAULT_MAX_STEPS);
  let [best, tries] = [found, 0];

  function reproduces(
    events: readonly Timed[],
    end: number,
    sendsTicks: boolean,
    watch?: (world: World, time: number) => void,
  ): boolean {
    let outcome: Outcome | undefined;
    const afterTick = (): void => {
      outcome = outcomeAt(checks, play.world, play.tick);
      if (outcome) return play.stop();
      watch?.(play.world, play.time);
      if (states) play.director!.follow(states(play.world), play.time);
    };
    const play = new Playthrough(game, fromTheStart(header, startWorld(game, header)), afterTick);
    play.director = new Director([], 0, sendsTicks);
    play.endTime = end + PAST_THE_END_MS;
    try {
      afterTick();
      play.play([], events.values());
    } finally {
      play.free();
    }
    stepsLeft -= play.tick;
    outcome ??= play.crash;
    if (!outcome || outcomeKey(outcome) !== key) return false;
    best = { outcome, recording: { ...header, duration: Math.ceil(play.time), events: play.log } };
    return true;
  }

  let input = states ? all.filter((timed) => !isStateChange(timed)) : all;
  const dropIfNeedless = (isDropped: (timed: Timed) => boolean, withTicks: boolean): boolean => {
    const rest = input.filter((timed) => !isDropped(timed));
    const isNeedless = rest.length < input.length && reproduces(rest, duration, withTicks);
    if (isNeedless) input = rest;
    return isNeedless;
  };
  const sendsTicks = settings.sendsTicks && dropIfNeedless(isTickCommand, true);
  // The commands that set a controller up go together or not at all.
  const isSetup = (timed: Timed): boolean =>
    timed.time === 0 && !!commandOfEvent(timed.event) && !isTickCommand(timed);
  dropIfNeedless(isSetup, sendsTicks);
  const setup = input.slice(0, input.findLastIndex(isSetup) + 1);
  input = input.slice(setup.length);
  if (!reproduces([...setup, ...input], duration, sendsTicks)) return best;

  async function fails(candidate: Recording<RawInput>): Promise<boolean> {
    await pacer.pause();
    if (signal?.aborted || (++tries > FEWEST_TRIES && stepsLeft <= 0)) throw new Enough();
    return reproduces([...setup, ...candidate.events], candidate.duration, sendsTicks);
  }
  function loopsOf({ events, duration: end }: Recording<RawInput>): Loop[] {
    const loops = new Map<string, Loop>();
    let last: string | undefined;
    reproduces([...setup, ...events], end, sendsTicks, (world, time) => {
      const place = keyOf(0, toPlace(placeOf(world)));
      if (place !== last) loops.set(place, [loops.get(place)?.[0] ?? time, time]);
      last = place;
    });
    return [...loops.values()];
  }
  const shortened = async (given: Recording<RawInput>): Promise<Recording<RawInput>> =>
    shrink(await dropSpans(given, fails), fails, { maxTries: MOST_TRIES });
  try {
    const direct = await dropLoops({ ...header, duration, events: input }, loopsOf, fails);
    const small = await shortened(direct);
    const joined = await joinHolds(small, fails);
    if (joined !== small) await shortened(joined);
  } catch (error) {
    if (!(error instanceof Enough)) throw error;
  }
  return best;
}
