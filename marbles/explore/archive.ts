import type { Chance } from './chance.js';
import { Lottery, type Ticket } from './lottery.js';
import type { Coordinate, Place } from './place.js';
import type { Waypoint } from './route.js';

/** How many of a place's coordinates are drawn from separately. */
const MOST_AXES = 16;

interface Visited extends Ticket {
  /** The last play that visited it. Each counts once. */
  lastPlay: number;
}

/** A place that the search knows. */
export interface Cell extends Visited {
  readonly key: string;
  readonly place: Place;
  /** The shortest way there. */
  way: Waypoint;
  /** Any later arrival. The shortest way may come in too fast to stop, or lack what `place` does not show. */
  otherWay: Waypoint | undefined;
  /** Which `place` function made it, where the search picks its own. */
  readonly generation: number;
  readonly slices: Slice[];
}

/** The cells that have one value in one coordinate, such as all with the key. */
interface Slice extends Visited {
  readonly axis: Axis;
  readonly cells: Cell[];
}

interface Axis {
  readonly slices: Map<Coordinate, Slice>;
  readonly lottery: Lottery<Slice>;
}

/**
 * The places that a search has reached, and the choice of the next to return to. It favours cells
 * with few visits. It also favours values with few visits, or the one cell that has the key would
 * be lost among thousands that do not.
 */
export class Archive {
  readonly cells = new Map<string, Cell>();
  /** The latest to be found. */
  newest: Cell | undefined;
  private lottery = new Lottery<Cell>();
  private axes: Axis[] = [];
  private play = 0;

  constructor(
    private readonly chance: Chance,
    private readonly maxPlaces: number,
  ) {}

  add(key: string, place: Place, way: Waypoint, generation: number): Cell {
    if (this.cells.size >= this.maxPlaces) this.keep(() => this.chance.is(0.75));
    const cell = {
      key,
      place,
      way,
      otherWay: undefined,
      generation,
      slices: [],
      visits: 0,
      slot: 0,
      lastPlay: this.play,
    };
    this.insert(cell);
    return (this.newest = cell);
  }

  /** Counts a visit. Returns whether it is this play's first. */
  visit(cell: Cell): boolean {
    const { play } = this;
    if (cell.lastPlay === play) return false;
    cell.lastPlay = play;
    this.lottery.setVisits(cell, cell.visits + 1);
    for (const slice of cell.slices) {
      if (slice.lastPlay === play) continue;
      slice.lastPlay = play;
      slice.axis.lottery.setVisits(slice, slice.visits + 1);
    }
    return true;
  }

  /** Starts a new play, and chooses where. */
  choose(): Cell {
    const { chance } = this;
    const axis = this.axes.length > 0 && chance.is(0.5) ? chance.oneOf(this.axes) : undefined;
    let cell: Cell;
    if (axis && axis.slices.size > 1) {
      const { cells } = axis.lottery.draw(chance);
      cell = chance.oneOf(cells);
      for (let round = 0; round < 7; round++) {
        const rival = chance.oneOf(cells);
        if (rival.visits < cell.visits) cell = rival;
      }
    } else cell = this.lottery.draw(chance);
    this.startPlay();
    this.visit(cell);
    return cell;
  }

  startPlay(): void {
    this.play++;
  }

  /** Forgets one cell. */
  retire(cell: Cell): void {
    this.cells.delete(cell.key);
    this.lottery.remove(cell);
    cell.slices.forEach((slice, at) => {
      slice.cells.splice(slice.cells.indexOf(cell), 1);
      if (slice.cells.length > 0) return;
      slice.axis.slices.delete(cell.place[at]);
      slice.axis.lottery.remove(slice);
    });
  }

  /** Forgets the cells that fail the test. */
  keep(test: (cell: Cell) => boolean): void {
    const kept = [...this.cells.values()].filter(test);
    const visitsOf = new Map(kept.map((cell) => [cell, cell.slices.map(({ visits }) => visits)]));
    this.cells.clear();
    this.lottery = new Lottery();
    this.axes = [];
    for (const cell of kept) this.insert(cell, visitsOf.get(cell));
    this.newest = kept.at(-1);
  }

  private insert(cell: Cell, sliceVisits: readonly number[] = []): void {
    this.cells.set(cell.key, cell);
    this.lottery.add(cell);
    cell.slices.length = 0;
    for (let at = 0; at < Math.min(cell.place.length, MOST_AXES); at++) {
      const axis = (this.axes[at] ??= { slices: new Map(), lottery: new Lottery() });
      let slice = axis.slices.get(cell.place[at]);
      if (!slice) {
        slice = { axis, cells: [], visits: sliceVisits[at] ?? 0, slot: 0, lastPlay: this.play };
        axis.slices.set(cell.place[at], slice);
        axis.lottery.add(slice);
      }
      slice.cells.push(cell);
      cell.slices.push(slice);
    }
  }
}
