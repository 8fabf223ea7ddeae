import { seatsOf } from '../frames.js';
import type { Playthrough } from './playthrough.js';
import { handsAt, type Leg, type Waypoint } from './route.js';
import { newLeg } from './shortcut.js';

/** Writes the fresh input of one play into legs of the tree. */
export class Trail {
  private seats: unknown;
  /** How many of the leg's events the last tick had seen. */
  private seen = 0;
  /** How many of them any waypoint needs. */
  private needed = 0;

  constructor(
    private readonly play: Pick<Playthrough<unknown>, 'log' | 'tick' | 'time' | 'frame'>,
    private leg: Leg,
  ) {
    play.log = leg.events;
  }

  get ticksInLeg(): number {
    return this.play.tick - this.leg.start!.tick;
  }

  /** Call it after each tick, from the one at which the trail starts. */
  noteTick(): void {
    const { leg, play } = this;
    const seats = seatsOf(play.frame);
    if (seats !== this.seats && this.seen < leg.events.length)
      (leg.joins ??= []).push(...leg.events.slice(this.seen));
    this.seats = seats;
    this.seen = leg.events.length;
  }

  waypoint(): Waypoint {
    const { leg, play } = this;
    this.needed = leg.events.length;
    return { leg, count: this.needed, tick: play.tick, time: play.time };
  }

  /** Goes on in a new leg, from the latest waypoint. */
  split(waypoint: Waypoint): void {
    const { style, lead } = this.leg;
    this.leg = newLeg(waypoint, handsAt(waypoint).held, style, lead);
    this.play.log = this.leg.events;
    this.seen = this.needed = 0;
  }

  /** Drops the input that led nowhere. */
  end(): void {
    this.leg.events.length = this.needed;
  }
}
