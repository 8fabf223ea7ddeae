import { keyOf } from '../../../marbles/explore/place.js';
import type { Reached, Survey } from './protocol.js';

/** The map shows no more than this many places. */
const MOST_PLACES = 200_000;

/** What all the lanes have reached. */
export class Atlas {
  readonly places = new Map<string, Reached>();
  names: readonly string[] | undefined;
  private readonly laneSteps: number[] = [];
  private generation = 0;

  get steps(): number {
    return this.laneSteps.reduce((sum, steps) => sum + steps, 0);
  }

  note(lane: number, { steps, reached, generation, isGuessed, names }: Survey): void {
    this.laneSteps[lane] = steps;
    // Without a `place`, each lane picks its own fields, and the map is the first one's.
    if (isGuessed && lane > 0) return;
    if (generation !== this.generation) this.places.clear();
    [this.generation, this.names] = [generation, names];
    for (const entry of reached) {
      const key = keyOf(0, entry[0]);
      const old = this.places.get(key);
      if (old ? entry[1] < old[1] : this.places.size < MOST_PLACES) this.places.set(key, entry);
    }
  }
}
