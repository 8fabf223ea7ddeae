import type { ActionReader } from '../../core/frames/action-state.js';
import type { PlayersReader } from '../../core/players/players-frame.js';
import { check } from '../../core/support/check.js';
import { withMissingEdges, packValues } from '../frames/packed-frame.js';
import type { LocalInput } from '../types.js';
import { predictionAfter } from '../wire/packet.js';
import { Machine } from './machine.js';

/** A short stall of the page keeps what is held. After this many ticks away, it is cancelled. */
const MAX_HOLD_WHILE_AWAY = 15;

/** The reader of each local seat. One seat gets all of a state, and several get one player each. */
export function readersOf(state: LocalInput<string>, count: number): readonly ActionReader[] {
  if (Array.isArray(state)) {
    const rule = `${count}, for the local seats`;
    check(state.length === count, 'The length of a list of states', rule, state.length);
    return state as ActionReader[];
  }
  check('pressed' in state, 'Each local input', 'a state, as from actionState', state);
  if (count === 1) return [state as ActionReader];
  const place = 'With several local seats, each state';
  check('player' in state, place, 'a list, or from localPlayers', "one player's");
  return Array.from({ length: count }, (_, index) => (state as PlayersReader).player(index + 1));
}

/** This machine. It accumulates its players' states until a tick takes them, so that none of their edges is lost. */
export class LocalMachine extends Machine {
  private pending: number[][] | undefined;
  private ticksAway = 0;

  addState(state: LocalInput<string>): void {
    const { layout } = this.inputs.at(this.inputs.last)[0];
    this.pending = readersOf(state, this.seats.length).map((reader, index) =>
      packValues(layout, reader, this.pending?.[index]),
    );
  }

  /** Extends the input log to `tick`. Sent input never changes, so a longer delay repeats what is held, and a shorter one waits. */
  commit(tick: number, isAway: boolean): void {
    const { inputs, pending } = this;
    if (inputs.last >= tick) return;
    while (inputs.last < tick - 1) inputs.push(predictionAfter(inputs));
    const frames = inputs.at(inputs.last).map((last, index) => {
      const values = pending?.[index];
      if (values)
        return last.predicted.with(this.ticksAway > 0 ? withMissingEdges(last, values) : values);
      return this.ticksAway < MAX_HOLD_WHILE_AWAY
        ? last.predicted
        : last.predicted.with(withMissingEdges(last));
    });
    inputs.push(frames);
    this.pending = undefined;
    this.ticksAway = isAway ? this.ticksAway + 1 : 0;
  }
}
