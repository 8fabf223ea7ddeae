import { isPlayersInput } from '../../src/game/input-words.js';
import { isTickCommand } from './director.js';
import type { Player } from './gestures.js';
import { Hands } from './hands.js';
import type { Timed } from './types.js';

/** The events between two records of what is held. */
const STRIDE = 64;

/** A tape of `from`, which can be picked up at any moment. */
export class Guide {
  private readonly heldEvery: (readonly Timed[])[] = [];

  constructor(
    readonly events: readonly Timed[],
    readonly duration: number,
  ) {
    const hands = new Hands();
    for (let index = 0; index <= events.length; index++) {
      if (index % STRIDE === 0) this.heldEvery.push([...hands.held]);
      if (index < events.length) hands.track(events[index]);
    }
  }

  /** At `time`, takes up what the tape held at `time + lead`, and plays on from there. */
  *resume(time: number, lead: number, { hands, out }: Player): Generator<Timed, void> {
    const { events } = this;
    // What comes at time 0 sets a controller up, and must not come again.
    const next = this.countBefore(Math.max(time + lead, 1));
    const held = new Hands(this.heldEvery[Math.floor(next / STRIDE)]);
    for (let index = next - (next % STRIDE); index < next; index++) held.track(events[index]);
    hands.match(time, held, out);
    yield* out.splice(0);
    for (let index = next; index < events.length; index++) {
      const { event } = events[index];
      const at = Math.max(events[index].time - lead, time);
      if (isPlayersInput(event) || event.control === 'PadConnected') hands.set(at, event, out);
      // The search sends ticks of its own.
      else if (!isTickCommand(events[index])) out.push({ time: at, event });
      yield* out.splice(0);
    }
  }

  private countBefore(time: number): number {
    let [low, high] = [0, this.events.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (this.events[middle].time < time) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}
