import { messageOf } from '../../src/core/support/result.js';
import { runStart } from '../../src/game/runner.js';
import type { WorldChecks } from '../callbacks.js';
import { showsInput } from '../frames.js';
import { Archive, type Cell } from './archive.js';
import type { Chance } from './chance.js';
import { Copies } from './copies.js';
import { Director, enteredAfter } from './director.js';
import { outcomeAt } from './outcomes.js';
import { PlaceGuesser } from './place-guesser.js';
import { isSamePlace, keyOf, toPlace, type Place } from './place.js';
import type { Plan } from './plans.js';
import { fromTheStart, Playthrough, type Departure } from './playthrough.js';
import { eventsTo, type Origin, type Waypoint } from './route.js';
import type { Settings } from './settings.js';
import { fullWarmUp, shortWarmUp } from './shortcut.js';
import { Trail } from './trail.js';
import type { Explored, Outcome } from './types.js';

/** A return steps the game from the last copy. One is made this many ticks on, at the next new place, or else this many. */
const COPY_AT_NEWS = 60;
const COPY_ANYWAY = 600;

/** How a play ended, if not by running out of patience. */
export type Ending =
  | { readonly outcome: Outcome; readonly at: Waypoint }
  /** The way to this waypoint did not lead where it once had. */
  | { readonly outcome?: undefined; readonly at: Waypoint };

export function startWorld<World>(
  game: Explored<World>,
  { header }: Pick<Origin, 'header'>,
): World {
  try {
    return runStart(game, header.startup, { rules: header.rules });
  } catch (error) {
    const advice =
      header.startup.length === 0
        ? ' If it needs startup data, give "startup", or tapes to start from.'
        : '';
    throw new Error(`explore: the game's start threw "${messageOf(error)}".${advice}`, {
      cause: error,
    });
  }
}

/** Returns to waypoints and plays on from them, and keeps the archive of where that leads. */
export class Traveller<World> {
  steps = 0;
  /** Whether any tick has shown input. */
  hasShownInput = false;
  readonly archive: Archive;
  readonly copies: Copies<World>;
  readonly guesser: PlaceGuesser | undefined;
  readonly placeOf: (world: World) => unknown;

  constructor(
    private readonly settings: Settings<World>,
    private readonly chance: Chance,
    readonly takesShortcuts: boolean,
  ) {
    this.archive = new Archive(chance, settings.maxPlaces);
    this.copies = new Copies(settings.game, settings.maxCopies);
    this.guesser = settings.place ? undefined : new PlaceGuesser();
    this.placeOf = settings.place ?? this.guesser!.placeOf;
  }

  get generation(): number {
    return this.guesser?.generation ?? 0;
  }

  /** Where a return to the waypoint sets out from: the last copy on the way, or else a new start. */
  departureFor(
    target: Waypoint,
    base = this.copies.nearest(target),
  ): Departure<World> & { readonly base?: Waypoint } {
    const { origin } = target.leg;
    const { header } = origin;
    if (!base) return fromTheStart(header, startWorld(this.settings.game, origin));
    const warmUp = this.takesShortcuts ? shortWarmUp(base) : fullWarmUp(base);
    return {
      header,
      base,
      world: this.copies.take(base),
      tick: base.tick,
      time: base.time,
      warmUp,
    };
  }

  /** `expected` is the cell that the waypoint is a way to. `planFor` is told how long the play should be at least. */
  travel(
    target: Waypoint,
    expected: Cell | undefined,
    planFor: (least: number) => Plan,
    checks: WorldChecks<World>,
  ): Ending | undefined {
    const { archive, copies, settings, guesser, placeOf } = this;
    const { game, maxSteps, maxTicks, states, signal } = settings;
    const departure = this.departureFor(target);
    const known = eventsTo(target, departure.base);
    // This bounds the share of the work that goes on returning.
    const stepped = target.time - departure.time;
    const least = Math.round(
      (stepped > 2000 ? stepped / 2 : 0) + (departure.time - departure.warmUp.start) / 16,
    );
    const plan = planFor(least);
    const lastTick = departure.tick + maxSteps - this.steps;
    const { level } = target.leg.origin;
    let ending: Ending | undefined;
    let place: Place = [];
    let hasArrived = false;

    const end = (how: Ending): void => {
      ending = how;
      play.stop();
    };
    const playOn = (least = 0): void => {
      play.endTime = Math.min(
        Math.max(play.endTime, play.time + Math.max(plan.patience, least)),
        plan.end,
      );
    };

    const arrive = (): void => {
      hasArrived = true;
      place = toPlace(placeOf(play.world));
      const key = keyOf(level, place);
      if (expected?.generation === this.generation && key !== expected.key)
        return end({ at: target });
      const outcome = target.tick === 0 ? outcomeAt(checks, play.world, 0) : undefined;
      if (outcome) return end({ outcome, at: target });
      if (expected && key !== expected.key) archive.retire(expected);
      if (!archive.cells.has(key)) archive.add(key, place, target, this.generation);
      copies.keep(target, play.world);
      const sendsTicks = settings.sendsTicks && !plan.hasTicks;
      if (states || sendsTicks) {
        const entered = states ? enteredAfter([...departure.warmUp.events, ...known]) : [];
        play.director = new Director(entered, target.time, sendsTicks);
      }
      playOn(least);
    };

    const moveTo = (given: unknown): void => {
      place = toPlace(given);
      const key = keyOf(level, place);
      const cell = archive.cells.get(key);
      const isFirstVisit = !cell || archive.visit(cell);
      if (cell && play.tick >= cell.way.tick) {
        if (isFirstVisit && this.chance.is(0.1)) cell.otherWay = trail.waypoint();
        return;
      }
      const way = trail.waypoint();
      if (cell) cell.way = way;
      else {
        archive.add(key, place, way, this.generation);
        playOn();
      }
      if (trail.ticksInLeg >= COPY_AT_NEWS) split(way);
    };

    const split = (way: Waypoint): void => {
      copies.keep(way, play.world);
      trail.split(way);
    };

    const visit = (): void => {
      const { world, tick } = play;
      this.hasShownInput ||= showsInput(play.frame);
      const outcome = outcomeAt(checks, world, tick);
      if (outcome) return end({ outcome, at: trail.waypoint() });
      guesser?.study(world, tick);
      const given = placeOf(world);
      if (!isSamePlace(given, place)) moveTo(given);
      if (trail.ticksInLeg >= COPY_ANYWAY) split(trail.waypoint());
    };

    const afterTick = (): void => {
      const { tick } = play;
      if (tick >= target.tick) {
        trail.noteTick();
        if (hasArrived) visit();
        else arrive();
        if (states) play.director?.follow(states(play.world), play.time);
      }
      if (tick >= lastTick || tick >= maxTicks || signal?.aborted) {
        hasArrived = true;
        play.stop();
      }
    };

    const play = new Playthrough(game, departure, afterTick);
    const trail = new Trail(play, plan.leg);
    play.endTime = target.time;
    try {
      if (target.tick === 0) afterTick();
      play.play(known, plan.input);
      if (!hasArrived && target.tick > 0) ending = { at: target };
      else if (play.crash) ending = { outcome: play.crash, at: trail.waypoint() };
      trail.end();
      return ending;
    } finally {
      this.steps += play.tick - departure.tick;
      play.free();
      guesser?.review();
    }
  }
}
