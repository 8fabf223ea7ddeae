import { mixText } from '../../src/core/support/fnv.js';
import type { Coordinate, Place } from './place.js';

/** The fields that are watched: the shallowest, and of a list only its length and first items. */
const MOST_FIELDS = 96;
const MOST_ITEMS = 4;
const MOST_DEPTH = 5;
/** How many ticks each study watches. */
const STUDIED_TICKS = 3000;
/** A field that changes in fewer of the ticks than this is an event, such as a pickup. */
const RARE = 0.02;
const MOST_RARE_FIELDS = 10;

type Path = readonly string[];
type Leaf = number | string | boolean | undefined;

/** What has been seen of one field. */
class Field {
  ticks = 0;
  changes = 0;
  travel = 0;
  hasFallen = false;
  least = Infinity;
  most = -Infinity;
  /** Whether two runs had different values at one tick, which a clock or a patrol never has. */
  followsInput = false;
  private last: Leaf;
  private readonly atTick = new Map<number, Leaf>();

  constructor(readonly path: Path) {}

  get isConstant(): boolean {
    return this.changes === 0 && !this.followsInput;
  }

  /** How many of its usual moves its range holds. A position has many, and noise about three. */
  get smoothness(): number {
    return this.travel > 0 ? ((this.most - this.least) * this.changes) / this.travel : 0;
  }

  see(value: Leaf, tick: number, isNext: boolean): void {
    const isNumber = typeof value === 'number' && Number.isFinite(value);
    if (isNumber)
      [this.least, this.most] = [Math.min(this.least, value), Math.max(this.most, value)];
    if (isNext) {
      this.ticks++;
      if (!Object.is(value, this.last)) this.changes++;
      if (isNumber && Number.isFinite(this.last))
        this.travel += Math.abs(value - (this.last as number));
    }
    this.hasFallen ||= isNext && isNumber && value < (this.last as number);
    this.last = value;
    if (this.followsInput || tick % 4 !== 0) return;
    if (this.atTick.has(tick)) this.followsInput = !Object.is(value, this.atTick.get(tick));
    else if (this.atTick.size < 2 * STUDIED_TICKS) this.atTick.set(tick, value);
  }
}

function read(world: unknown, path: Path): Leaf {
  let value = world;
  for (const key of path) value = (value as Record<string, unknown> | undefined)?.[key];
  const type = typeof value;
  if (type === 'number' || type === 'string' || type === 'boolean') return value as Leaf;
  return value === undefined || value === null ? undefined : true;
}

function keysOf(value: object): string[] {
  if (value instanceof Map || value instanceof Set) return ['size'];
  if (Array.isArray(value) || ArrayBuffer.isView(value)) {
    const count = Math.min((value as unknown[]).length, MOST_ITEMS);
    return ['length', ...Array.from({ length: count }, (_, at) => `${at}`)];
  }
  const fields = Object.entries(Object.getOwnPropertyDescriptors(value));
  return fields.flatMap(([key, field]) => ('value' in field ? key : []));
}

/** Breadth first. */
function pathsIn(world: unknown): Path[] {
  const queue: [Path, unknown][] = [[[], world]];
  const paths: Path[] = [];
  const seen = new Set<unknown>();
  for (const [path, value] of queue) {
    if (paths.length === MOST_FIELDS) break;
    if (typeof value !== 'object' || value === null) {
      if (typeof value !== 'function') paths.push(path);
    } else if (path.length < MOST_DEPTH && !seen.has(value)) {
      seen.add(value);
      for (const key of keysOf(value).slice(0, MOST_FIELDS))
        queue.push([[...path, key], (value as Record<string, unknown>)[key]]);
    }
  }
  return paths;
}

/** Small whole numbers as they are, and others to three bits, so that a score has few values. */
function coarse(value: Leaf): Coordinate {
  if (typeof value !== 'number' || !Number.isFinite(value)) return value;
  let unit = 1;
  while (Math.abs(value) >= 16 * unit) unit *= 2;
  return unit === 1 ? Math.round(value) : Math.round(value / (2 * unit)) * 2 * unit;
}

function powerOfTwoNear(value: number): number {
  let power = 1;
  while (power < value / 1.5) power *= 2;
  while (power > value * 1.5) power /= 2;
  return power;
}

/**
 * A `place` for a game that has none. It watches which fields follow the input. The smoothest are
 * taken for a position, and those that seldom change for progress. It studies the world again as
 * the search goes on, since a title screen shows little.
 */
export class PlaceGuesser {
  /** Counts the times that it has chosen other fields. */
  generation = 0;
  private readonly fields = new Map<string, Field>();
  private moving: { readonly path: Path; readonly unit: number }[] = [];
  private rare: Path[] = [];
  private constant: Path[] = [];
  private seen = 0;
  private studyFrom = 0;
  private lastTick = -1;

  /** The fields in use, for people. */
  get names(): string[] {
    const paths = [...this.moving.map(({ path }) => path), ...this.rare];
    return paths.map((path) => path.join('.') || 'the world');
  }

  /** Call it at each new tick. */
  study(world: unknown, tick: number): void {
    const watched = this.seen++ - this.studyFrom;
    if (watched < 0 || watched >= STUDIED_TICKS) return;
    if (watched % 500 === 0)
      for (const path of pathsIn(world)) {
        const key = JSON.stringify(path);
        if (this.fields.size < 2 * MOST_FIELDS && !this.fields.has(key))
          this.fields.set(key, new Field(path));
      }
    const isNext = watched % 500 > 0 && tick === this.lastTick + 1;
    for (const field of this.fields.values()) field.see(read(world, field.path), tick, isNext);
    this.lastTick = tick;
  }

  /** Call it between plays. It may start a new `generation`. */
  review(): void {
    if (this.seen - this.studyFrom < STUDIED_TICKS) return;
    this.studyFrom = 4 * this.seen;
    const before = JSON.stringify([this.moving, this.rare, this.constant]);
    const all = [...this.fields.values()];
    const rateOf = ({ changes, ticks }: Field): number => changes / Math.max(ticks, 1);
    const scoreOf = ({ path, smoothness }: Field): number =>
      smoothness * (/^[xyz]$/i.test(path.at(-1) ?? '') ? 20 : 1);
    const followers = all.filter(({ followsInput }) => followsInput);
    const moving = followers
      .filter((field) => field.smoothness > 6 && rateOf(field) >= RARE)
      .sort((a, b) => scoreOf(b) - scoreOf(a));
    this.moving = moving.slice(0, 4).map(({ path, least, most, travel, changes }, rank) => {
      const unit =
        rank < 2 ? Math.max((4 * travel) / changes, (most - least) / 128) : (most - least) / 4;
      // A unit that is nearly right is kept, or every study would start a generation.
      const old = this.moving.find((other) => other.path === path)?.unit ?? 0;
      return { path, unit: old > unit / 3 && old < unit * 3 ? old : powerOfTwoNear(unit) };
    });
    const isDiscrete = (field: Field): boolean => {
      const range = Math.max(field.most - field.least, 0);
      if (moving.length === 0) return rateOf(field) < RARE || range <= 64;
      // A count of deaths or jumps would make every place new again and again.
      const isTally = !field.hasFallen && field.changes > 4 && range > 4;
      return !moving.includes(field) && !isTally && rateOf(field) < (range <= 16 ? 5 * RARE : RARE);
    };
    const rarest = followers
      .filter(isDiscrete)
      .sort((a, b) => rateOf(a) - rateOf(b))
      .slice(0, MOST_RARE_FIELDS);
    this.rare = all.filter((field) => rarest.includes(field)).map(({ path }) => path);
    this.constant = all.filter(({ isConstant }) => isConstant).map(({ path }) => path);
    if (JSON.stringify([this.moving, this.rare, this.constant]) !== before) this.generation++;
  }

  readonly placeOf = (world: unknown): Place => {
    const place: Coordinate[] = [];
    for (const { path, unit } of this.moving) {
      const value = read(world, path);
      place.push(typeof value === 'number' ? Math.floor(value / unit) : value);
    }
    for (const path of this.rare) place.push(coarse(read(world, path)));
    // What has never changed is the most interesting when it does.
    let hash = 0;
    for (const path of this.constant) {
      const value = coarse(read(world, path));
      hash =
        typeof value === 'string'
          ? mixText(hash, value)
          : Math.imul(hash + Number(value ?? -1), 0x9e3779b1) | 0;
    }
    place.push(hash);
    return place;
  };
}
