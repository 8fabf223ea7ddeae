import type { Chance } from './chance.js';

export interface Ticket {
  visits: number;
  /** Its index in its level. The lottery keeps it. */
  slot: number;
}

/** Each doubling of visits divides the weight by this. */
const FALL = 2.5;

const levelOf = (visits: number): number => 31 - Math.clz32(visits + 1);

/** Draws what has seldom been visited, in constant time: items are in levels, by the log of their visits. */
export class Lottery<T extends Ticket> {
  private readonly levels: T[][] = [];

  add(item: T): void {
    const level = levelOf(item.visits);
    while (this.levels.length <= level) this.levels.push([]);
    item.slot = this.levels[level].push(item) - 1;
  }

  remove(item: T): void {
    const level = this.levels[levelOf(item.visits)];
    const last = level.pop()!;
    if (last !== item) level[(last.slot = item.slot)] = last;
  }

  setVisits(item: T, visits: number): void {
    const moves = levelOf(visits) !== levelOf(item.visits);
    if (moves) this.remove(item);
    item.visits = visits;
    if (moves) this.add(item);
  }

  drawEvenly(chance: Chance): T {
    return this.draw(chance, 1);
  }

  draw(chance: Chance, fall = FALL): T {
    let [total, weight] = [0, 1];
    let chosen = this.levels[0];
    for (const level of this.levels) {
      const share = level.length * weight;
      total += share;
      if (share > 0 && chance.is(share / total)) chosen = level;
      weight /= fall;
    }
    return chance.oneOf(chosen);
  }
}
