import type { WorldChecks } from '../callbacks.js';
import { Archive, type Cell } from './archive.js';
import type { Chance } from './chance.js';
import { Copies } from './copies.js';
import { DeadEnds } from './dead-ends.js';
import { PlaceGuesser } from './place-guesser.js';
import type { Plan } from './plans.js';
import { fromTheStart, startWorld } from './playthrough.js';
import type { Waypoint } from './route.js';
import type { Settings } from './settings.js';
import { warmUpFor, type Shortcut } from './shortcut.js';
import { Trip, type Ending, type Return, type Territory } from './trip.js';

/** Each play starts a pipeline, so those that are not brisk end early only while they average this many steps. */
const MEAN_STEPS = 90;

/** Returns to waypoints and plays on from them, and keeps the archive of where that leads. */
export class Traveller<World> implements Territory<World> {
  steps = 0;
  /** Whether any tick has shown input. */
  hasShownInput = false;
  /** Whether the last trip died. */
  hasDied = false;
  private spareSteps = 0;
  readonly archive: Archive;
  readonly copies: Copies<World>;
  readonly guesser: PlaceGuesser | undefined;
  readonly deadEnds: DeadEnds<World>;
  readonly placeOf: (world: World) => unknown;

  constructor(
    readonly settings: Settings<World>,
    readonly chance: Chance,
    readonly shortcut: Shortcut | undefined,
  ) {
    this.archive = new Archive(chance, settings.maxPlaces);
    this.copies = new Copies(settings.game, settings.maxCopies);
    this.deadEnds = new DeadEnds(settings.game, chance);
    this.guesser = settings.place ? undefined : new PlaceGuesser();
    this.placeOf = settings.place ?? this.guesser!.placeOf;
  }

  get generation(): number {
    return this.guesser?.generation ?? 0;
  }

  /** Where a return to the waypoint sets out from: the last copy on the way, or else a new start. */
  departureFor(target: Waypoint): Return<World> {
    const base = this.copies.nearest(target);
    const { header } = target.leg.origin;
    if (!base) return fromTheStart(header, startWorld(this.settings.game, header));
    const warmUp = warmUpFor(base, this.shortcut);
    return {
      header,
      base,
      world: this.copies.take(base),
      tick: base.tick,
      time: base.time,
      warmUp,
    };
  }

  /** `cell` is the one that the waypoint is a way to. `planFor` is told how long the play should be at least. */
  travel(
    target: Waypoint,
    cell: Cell | undefined,
    planFor: (least: number) => Plan,
    checks: WorldChecks<World>,
  ): Ending | undefined {
    this.archive.startPlay(cell);
    const departure = this.departureFor(target);
    // These bound the share of the work that goes on returning.
    const stepped = target.time - departure.time;
    const warmedUp = departure.time - departure.warmUp.start;
    const plan = planFor(Math.round((stepped > 2000 ? stepped / 2 : 0) + warmedUp / 16));
    const mayEndEarly = !plan.isTape && (plan.isBrisk || this.spareSteps > 0);
    const trip = new Trip(this, { departure, target, cell, plan, checks, mayEndEarly });
    try {
      return trip.make();
    } finally {
      this.hasDied = trip.hasDied;
      this.steps += trip.steps;
      if (!plan.isBrisk)
        this.spareSteps = Math.min(this.spareSteps + trip.steps - MEAN_STEPS, 100 * MEAN_STEPS);
      this.guesser?.review();
    }
  }
}
