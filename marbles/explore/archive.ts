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
  /** Its distance from the start in ticks, by the shortest ways between places. No one run need be as short. */
  depth: number;
  /** Which `place` function made it, where the search picks its own. */
  readonly generation: number;
  readonly slices: Slice[];
  /** The longest that a run has stayed there and then moved on, in ticks. */
  stay: number;
  /** How often long presses have been tried there. */
  holdTrials: number;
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

/** What takes long to reach is likely to be late in the game. */
const isDeeper = (a: Cell, b: Cell): boolean => a.depth > b.depth;

/** Where a run can linger, the player is in control, as on a ledge or in a hover. Most other places are flown through. */
const isCalmer = (a: Cell, b: Cell): boolean =>
  a.stay * a.stay * (b.visits + 4) > b.stay * b.stay * (a.visits + 4);

/** A tournament. */
function best(size: number, draw: () => Cell, isBetter: (a: Cell, b: Cell) => boolean): Cell {
  let winner = draw();
  for (let round = 1; round < size; round++) {
    const rival = draw();
    if (isBetter(rival, winner)) winner = rival;
  }
  return winner;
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
  /** How many have ever been added. */
  found = 0;
  private lottery = new Lottery<Cell>();
  private axes: Axis[] = [];
  private play = 0;

  constructor(
    private readonly chance: Chance,
    private readonly maxPlaces: number,
  ) {}

  add(key: string, place: Place, way: Waypoint, depth: number, generation: number): Cell {
    if (this.cells.size >= this.maxPlaces) this.forgetSome();
    const cell = {
      key,
      place,
      way,
      otherWay: undefined,
      depth,
      generation,
      slices: [],
      stay: 0,
      holdTrials: 0,
      visits: 0,
      slot: 0,
      lastPlay: this.play,
    };
    this.insert(cell);
    this.found++;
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

  /** Chooses where to play on from. */
  choose(): Cell {
    const { chance, lottery } = this;
    if (chance.is(0.35)) return best(24, () => lottery.drawEvenly(chance), isCalmer);
    const axis = this.axes.length > 0 && chance.is(0.4) ? chance.oneOf(this.axes) : undefined;
    if (!axis || axis.slices.size < 2) return best(3, () => lottery.draw(chance), isDeeper);
    const { cells } = axis.lottery.draw(chance);
    return best(
      8,
      () => chance.oneOf(cells),
      (a, b) => a.visits < b.visits,
    );
  }

  /** Chooses where to try long presses. */
  chooseUntried(): Cell {
    const isBetter = (a: Cell, b: Cell): boolean =>
      a.holdTrials === b.holdTrials ? isDeeper(a, b) : a.holdTrials < b.holdTrials;
    return best(12, () => this.lottery.drawEvenly(this.chance), isBetter);
  }

  startPlay(cell?: Cell): void {
    this.play++;
    if (cell) this.visit(cell);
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

  /** Forgets a third of the cells. The values that remain keep their visits. */
  private forgetSome(): void {
    const kept = [...this.cells.values()].filter(() => this.chance.is(2 / 3));
    this.cells.clear();
    this.lottery = new Lottery();
    this.axes = [];
    for (const cell of kept) this.insert(cell);
  }

  private insert(cell: Cell): void {
    this.cells.set(cell.key, cell);
    this.lottery.add(cell);
    for (let at = 0; at < Math.min(cell.place.length, MOST_AXES); at++) {
      const axis = (this.axes[at] ??= { slices: new Map(), lottery: new Lottery() });
      let slice = axis.slices.get(cell.place[at]);
      if (!slice) {
        slice = {
          axis,
          cells: [],
          visits: cell.slices[at]?.visits ?? 0,
          slot: 0,
          lastPlay: this.play,
        };
        axis.slices.set(cell.place[at], slice);
        axis.lottery.add(slice);
      }
      slice.cells.push(cell);
      cell.slices[at] = slice;
    }
  }
}
