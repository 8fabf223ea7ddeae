import type { WorldChecks } from '../callbacks.js';
import { showsInput } from '../frames.js';
import type { Archive, Cell } from './archive.js';
import type { Chance } from './chance.js';
import type { Copies } from './copies.js';
import type { DeadEnds } from './dead-ends.js';
import { Director, enteredAfter } from './director.js';
import { outcomeAt } from './outcomes.js';
import type { PlaceGuesser } from './place-guesser.js';
import { isSamePlace, keyOf, toPlace, type Place } from './place.js';
import type { Plan } from './plans.js';
import { Playthrough, type Departure } from './playthrough.js';
import { eventsTo, type Waypoint } from './route.js';
import type { Settings } from './settings.js';
import { Trail } from './trail.js';
import type { Outcome, Timed } from './types.js';

/** A return steps the game from the last copy. The next is made at a new place after this many ticks, or anywhere after this many. */
const COPY_AT_NEWS = 16;
const COPY_ANYWAY = 600;
/** A play ends where it meets this many times the visits of its start, as when a death has sent it back. */
const WELL_TRODDEN = 8;
/** A longer stay says no more. */
const LONGEST_STAY = 30;

/** What all of a search's trips share. */
export interface Territory<World> {
  readonly settings: Settings<World>;
  readonly chance: Chance;
  readonly archive: Archive;
  readonly copies: Copies<World>;
  readonly deadEnds: DeadEnds<World>;
  readonly guesser: PlaceGuesser | undefined;
  readonly placeOf: (world: World) => unknown;
  readonly generation: number;
  readonly steps: number;
  hasShownInput: boolean;
}

/** A departure from the copy at `base`, or from the start. */
export type Return<World> = Departure<World> & { readonly base?: Waypoint };

export interface Itinerary<World> {
  readonly departure: Return<World>;
  readonly target: Waypoint;
  /** The cell that `target` is a way to. */
  readonly cell: Cell | undefined;
  readonly plan: Plan;
  readonly checks: WorldChecks<World>;
  readonly mayEndEarly: boolean;
}

/** How a trip ended, if not by running out of patience. With no `outcome`, the way to `at` did not lead where it once had. */
export interface Ending {
  readonly outcome?: Outcome;
  readonly at: Waypoint;
}

/** One return to a waypoint, and the play from there. It enters what it reaches in the archive. */
export class Trip<World> {
  /** Whether it met a dead end, or was sent far back. */
  hasDied = false;
  private readonly play: Playthrough<World>;
  private readonly trail: Trail;
  /** The input from the departure to the target. */
  private readonly known: readonly Timed[];
  private readonly lastTick: number;
  private place: Place = [];
  /** By how many ticks this run is longer than the `depth` of where it is. */
  private detour = 0;
  private cell: Cell | undefined = undefined;
  private enteredAt = 0;
  private hasArrived = false;
  private isCutShort = false;
  private ending: Ending | undefined = undefined;

  constructor(
    private readonly territory: Territory<World>,
    private readonly itinerary: Itinerary<World>,
  ) {
    const { game, maxSteps, maxTicks } = territory.settings;
    const { departure, target, plan } = itinerary;
    this.play = new Playthrough(game, departure, () => this.afterTick());
    this.trail = new Trail(this.play, plan.leg);
    this.known = eventsTo(target, departure.base);
    this.lastTick = Math.min(departure.tick + maxSteps - territory.steps, maxTicks);
  }

  get steps(): number {
    return this.play.tick - this.itinerary.departure.tick;
  }

  make(): Ending | undefined {
    const { play, trail } = this;
    const { target, plan } = this.itinerary;
    play.endTime = target.time;
    try {
      if (target.tick === 0) this.afterTick();
      play.play(this.known, plan.input);
    } finally {
      play.free();
    }
    if (!this.hasArrived) return this.isCutShort ? undefined : { at: target };
    if (play.crash) this.ending = { outcome: play.crash, at: trail.waypoint() };
    trail.end();
    return this.ending;
  }

  private afterTick(): void {
    const { play } = this;
    const { states, signal } = this.territory.settings;
    if (play.tick >= this.itinerary.target.tick) {
      this.trail.noteTick();
      if (this.hasArrived) this.visit();
      else this.arrive();
      if (states) play.director?.follow(states(play.world), play.time);
    }
    this.isCutShort = play.tick >= this.lastTick || !!signal?.aborted;
    if (this.isCutShort) play.stop();
  }

  private arrive(): void {
    const { play } = this;
    const { archive, copies, deadEnds, placeOf, generation, settings } = this.territory;
    const { departure, target, cell, plan, checks } = this.itinerary;
    this.hasArrived = true;
    const outcome = target.tick === 0 ? outcomeAt(checks, play.world, 0) : undefined;
    if (outcome) return this.end({ outcome, at: target });
    this.place = toPlace(placeOf(play.world));
    const key = keyOf(target.leg.origin.level, this.place);
    if (cell && key !== cell.key) {
      if (cell.generation === generation) return this.end({ at: target });
      archive.retire(cell);
    }
    this.detour = target.tick - (cell?.depth ?? 0);
    this.cell =
      archive.cells.get(key) ?? archive.add(key, this.place, target, cell?.depth ?? 0, generation);
    this.enteredAt = target.tick;
    copies.keep(target, play.world);
    deadEnds.noteReturn();
    const sendsTicks = settings.sendsTicks && !plan.isTape;
    if (settings.states || sendsTicks) {
      const entered = settings.states
        ? enteredAfter(departure.warmUp.events.concat(this.known))
        : [];
      play.director = new Director(entered, target.time, sendsTicks);
    }
    this.playOn(Math.max(plan.patience, plan.least));
  }

  private visit(): void {
    const { play, trail, territory } = this;
    const { world, tick } = play;
    territory.hasShownInput ||= showsInput(play.frame);
    const outcome = outcomeAt(this.itinerary.checks, world, tick);
    if (outcome) return this.end({ outcome, at: trail.waypoint() });
    territory.guesser?.study(world, tick);
    const given = territory.placeOf(world);
    const place = isSamePlace(given, this.place) ? this.place : toPlace(given);
    if (place !== this.place && !isSamePlace(place, this.place)) this.moveTo(place);
    else if (territory.deadEnds.isDeadEnd(world)) {
      this.hasDied = true;
      if (this.mayEndEarly) play.stop();
    }
    if (trail.ticksInLeg >= COPY_ANYWAY) this.split(trail.waypoint());
  }

  private get mayEndEarly(): boolean {
    const { mayEndEarly, target, plan } = this.itinerary;
    return mayEndEarly && this.play.time >= target.time + plan.least;
  }

  private moveTo(place: Place): void {
    const { play, trail } = this;
    const { archive, deadEnds, chance, generation } = this.territory;
    const { target, cell: start, plan } = this.itinerary;
    const key = keyOf(target.leg.origin.level, place);
    const cell = archive.cells.get(key);
    this.place = place;
    deadEnds.noteMove();
    const left = this.cell;
    if (left) left.stay = Math.max(left.stay, Math.min(play.tick - this.enteredAt, LONGEST_STAY));
    [this.cell, this.enteredAt] = [cell, play.tick];
    const isFirstVisit = !cell || archive.visit(cell);
    if (cell) {
      this.hasDied ||= cell.depth < (left?.depth ?? 0) / 4 - 30;
      cell.depth = Math.min(cell.depth, play.tick - this.detour);
      this.detour = play.tick - cell.depth;
    }
    if (cell && play.tick >= cell.way.tick) {
      // Long ways make long tapes, but some faults take time.
      const isNear = play.tick < 1.25 * cell.way.tick + 120;
      if (isFirstVisit && chance.is(isNear ? 0.2 : 0.002)) cell.otherWay = trail.waypoint();
      const isWellTrodden = start && cell.visits > WELL_TRODDEN * (start.visits + 2);
      if (isWellTrodden && this.mayEndEarly) play.stop();
      return;
    }
    const way = trail.waypoint();
    if (cell) cell.way = way;
    else {
      this.cell = archive.add(key, place, way, play.tick - this.detour, generation);
      this.playOn(plan.patience);
    }
    if (trail.ticksInLeg >= COPY_AT_NEWS / (plan.isBrisk ? 4 : 1)) this.split(way);
  }

  private playOn(ms: number): void {
    const { play } = this;
    play.endTime = Math.min(Math.max(play.endTime, play.time + ms), this.itinerary.plan.end);
  }

  private split(way: Waypoint): void {
    this.territory.copies.keep(way, this.play.world);
    this.trail.split(way);
  }

  private end(ending: Ending): void {
    this.ending = ending;
    this.play.stop();
  }
}
