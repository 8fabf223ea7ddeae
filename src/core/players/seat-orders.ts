import * as t from 'io-ts';
import type { Control, Device } from '../controls/controls.js';
import { anyName, finiteNumber, wholeNumber } from '../support/decode.js';
import { MOST_PLAYERS, type SeatOrder } from './seats.js';

export const seatOrderCodec = (): t.Decoder<unknown, SeatOrder> => {
  const player = finiteNumber(
    `a player from 1 to ${MOST_PLAYERS}`,
    (n) => Number.isInteger(n) && n >= 1 && n <= MOST_PLAYERS,
  );
  const controls = t.readonlyArray(anyName<Control>());
  const options = t.exact(t.partial({ keyboardSeats: t.readonlyArray(controls), join: controls }));
  return t.union(
    [
      t.intersection([
        t.type({ type: t.literal('seat'), device: anyName<Device>(), share: wholeNumber() }),
        t.partial({ at: player }),
      ]),
      t.type({ type: t.literal('unseat'), player }),
      t.type({ type: t.literal('swap'), player, other: player }),
      t.type({ type: t.literal('keys'), options }),
    ],
    'an order for the seats',
  );
};
