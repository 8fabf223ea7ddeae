import type { Vector } from '../../core/events/events.js';
import type { PlayersReader } from '../../core/players/players-frame.js';
import { checkCount } from '../../core/support/check.js';
import { restingFrame, type PackedFrame, type SeatInput } from './packed-frame.js';

/**
 * Everyone's input in one tick of a match. `inputs[0]` is `inputs.player(1)`. Asked about an action
 * itself, it answers for anyone, as the state of `localPlayers` does.
 */
export interface MatchInputs<A extends string = string>
  extends ReadonlyArray<SeatInput<A>>, PlayersReader<A> {
  /** The numbers of the players who are not gone, in rising order. */
  readonly players: readonly number[];
  /** The JSON of everyone's `gameMessages`, seat by seat. Read them as `shop.read(inputs)`. */
  readonly messages?: readonly string[];
  /** Players count from 1. A seat that the match does not have is at rest, and `isGone`. */
  player(number: number): SeatInput<A>;
}

/** It must have no fields: a world may keep it, and stored checksums are of a plain array. */
export class SeatFrames extends Array<PackedFrame> implements MatchInputs {
  /** With this, `map` and `filter` give plain arrays, and test matchers take it for one. */
  override get ['constructor'](): ArrayConstructor {
    return Array;
  }

  get players(): number[] {
    const players: number[] = [];
    for (let seat = 0; seat < this.length; seat++) if (!this[seat].isGone) players.push(seat + 1);
    return players;
  }

  get messages(): string[] {
    return this.flatMap((frame) => frame.messages);
  }

  player(number: number): PackedFrame {
    if (this[number - 1]) return this[number - 1];
    checkCount('inputs.player: the number', number);
    return restingFrame(this[0].layout, true);
  }

  pressed(action: string): boolean {
    return this.some((frame) => frame.pressed(action));
  }

  justPressed(action: string): boolean {
    return this.some((frame) => frame.justPressed(action));
  }

  justReleased(action: string): boolean {
    return this.some((frame) => frame.justReleased(action));
  }

  justCancelled(action: string): boolean {
    return this.some((frame) => frame.justCancelled(action));
  }

  value(action: string): number {
    return strongest(this, action).value(action);
  }

  vector(action: string): Vector {
    return strongest(this, action).vector(action);
  }

  delta(action: string): Vector {
    const deltas = this.map((frame) => frame.delta(action));
    return deltas.reduce((a, b) => ({ x: a.x + b.x, y: a.y + b.y }));
  }
}

/** As in `PlayersFrame`, a pressed action wins, then the larger value, then the lower seat. */
function strongest(frames: readonly PackedFrame[], action: string): PackedFrame {
  const strength = (frame: PackedFrame): number =>
    (frame.pressed(action) ? 1e12 : 0) + Math.abs(frame.value(action));
  return frames.reduce((a, b) => (strength(b) > strength(a) ? b : a));
}
