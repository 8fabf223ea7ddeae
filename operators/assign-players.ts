import * as t from 'io-ts';
import { NEVER, type Observable, type OperatorFunction, type SchedulerLike } from 'rxjs';
import type { RawInput } from '../src/core/events/events.js';
import { messageOfInput } from '../src/core/events/messages.js';
import { isTapedValue, valueControl } from '../src/core/events/taped-values.js';
import { seatOrderCodec } from '../src/core/players/seat-orders.js';
import { Seating, UNSEATED, type SeatingListener } from '../src/core/players/seating.js';
import { refuseControllerTape } from '../src/core/layers/controller-tape.js';
import {
  checkPlayerOptions,
  checkSeatOrder,
  KEYS_VALUE,
  SEATS_VALUE,
  type PlayerEvent,
  type PlayerOptions,
} from '../src/core/players/seats.js';
import { check, checkNotNamed } from '../src/core/support/check.js';
import { decodeOrThrow, parseJson } from '../src/core/support/decode.js';
import { checkScheduler, checkStream } from '../src/streams/argument-checks.js';
import { staged } from '../src/streams/stage.js';

const KEY_OWNERS = 'marblepad.keyOwners';

export interface AssignPlayersOptions extends PlayerOptions {
  /** Frees a player's number. */
  readonly leave?: Observable<number>;
  /**
   * A pad that a remapper shows twice joins once. Without the time, someone who presses to join while
   * the player before them still holds their button looks like such a pad, and has to press again.
   */
  readonly scheduler?: SchedulerLike;
}

/**
 * Gives each device a player number at its first press, which the game does not see. A player
 * whose pad is unplugged is `'lost'` until that pad is back, or another device presses to join. Record
 * before it, and one tape holds all players. Messages and taped values pass, as input of player 0.
 *
 * ```text
 * PadSouth        -pr-pr---
 * pad0            p------rp
 * assignPlayers   -j--ii-lc    joined, input, lost, reclaimed
 * ```
 */
export function assignPlayers(
  options: AssignPlayersOptions = {},
): OperatorFunction<RawInput, PlayerEvent> {
  checkPlayerOptions('assignPlayers', options);
  checkNotNamed('assignPlayers', options, 'clock', 'scheduler');
  check(!('now' in options), 'assignPlayers: the argument', '{ scheduler }', options);
  const { maxPlayers, join, keyboardSeats, leave = NEVER, scheduler } = options;
  checkStream('assignPlayers: leave', leave);
  if (scheduler) checkScheduler('assignPlayers', scheduler);
  return (source) =>
    staged((stage) => {
      const listener: SeatingListener = {
        input: (player, input) =>
          player !== UNSEATED && stage.out.next({ type: 'input', player, input }),
        seat: (event) => stage.out.next(event),
        now: scheduler && ((): number => scheduler.now()),
      };
      const seating = new Seating(listener, { maxPlayers, join, keyboardSeats });
      const orders = [SEATS_VALUE, KEYS_VALUE].map(valueControl);
      stage.follow(leave, (player) => seating.leave(player));
      stage.listen(source, (event) => {
        refuseControllerTape('assignPlayers', event);
        if (event.device !== 'game') seating.input(event);
        else if (orders.includes(event.control)) obey(seating, event.id);
        else if (event.control === valueControl(KEY_OWNERS)) setKeyOwners(seating, event.id);
        else if (isTapedValue(event) || messageOfInput(event))
          stage.out.next({ type: 'input', player: UNSEATED, input: event });
      });
    });
}

/** Follows an order of a `pipeHost`. Without one, the taped value has only been cleared. */
function obey(seating: Seating, json: string | undefined): void {
  if (!json) return;
  const order = decodeOrThrow(seatOrderCodec(), parseJson(json), SEATS_VALUE);
  seating.execute(checkSeatOrder(SEATS_VALUE, order, seating.options));
}

/** On an old tape, a `pipeHost` said which player had each key. */
function setKeyOwners(seating: Seating, json = '[]'): void {
  const pairs = t.array(t.tuple([t.string, t.number]));
  const owners = new Map(decodeOrThrow(pairs, parseJson(json), KEY_OWNERS));
  seating.ownerOfKey = (control): number | undefined =>
    seating.seats.all.find(
      ({ device, player }) => device === 'keyboard' && player === owners.get(control),
    )?.player;
  seating.reroute();
}
