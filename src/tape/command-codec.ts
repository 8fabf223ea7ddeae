import * as t from 'io-ts';
import { tapedClaimCodec, tapedMapCodec } from '../core/bindings/binding-shapes.js';
import type { Control, Device } from '../core/controls/controls.js';
import { isFps } from '../core/frames/tick-time.js';
import { MOST_PLAYERS } from '../core/players/seats.js';
import {
  anyName,
  decodeOrThrow,
  finiteNumber,
  parseJson,
  wholeNumber,
} from '../core/support/decode.js';
import { didYouMean } from '../core/support/nearest.js';
import { DataError, quote } from '../core/support/result.js';
import { COMMAND_FIELDS } from './commands.js';
import { actionEventCodec } from './event-shapes.js';

const optional = <Codec extends t.Mixed>(codec: Codec): t.UnionC<[Codec, t.UndefinedC]> =>
  t.union([codec, t.undefined], codec.name);

const claims = t.readonlyArray(tapedClaimCodec);

const definition = t.intersection([
  t.type({ map: tapedMapCodec }),
  t.partial({
    priority: finiteNumber('a number'),
    claims,
    resume: t.union([t.boolean, claims]),
    /** Whether a state that `addState` made has interactions. Absent: as the game's code says. */
    through: t.boolean,
    /** The actions that the player has set to toggle. */
    toggles: t.readonlyArray(t.string),
  }),
]);

const state = t.string;
const device = anyName<Device>();
const controls = t.readonlyArray(anyName<Control>());
const player = finiteNumber(
  `a player from 0 to ${MOST_PLAYERS}`,
  (n) => Number.isInteger(n) && n >= 0 && n <= MOST_PLAYERS,
);
const unseen = t.readonlyArray(actionEventCodec);

const seating = t.type({
  options: t.partial({
    maxPlayers: player,
    join: controls,
    keyboardSeats: t.readonlyArray(controls),
    reclaim: t.keyof({ first: 0, sure: 0 }),
    ignoreTwins: t.boolean,
  }),
  seats: t.readonlyArray(
    t.intersection([
      t.type({ player, device, share: wholeNumber(), isLost: t.boolean }),
      t.partial({ id: t.string }),
    ]),
  ),
  isOpen: t.boolean,
  twins: t.readonlyArray(t.tuple([device, device])),
});

const tagged = <Type extends string, Fields extends t.Props>(
  type: Type,
  fields: Fields,
): t.TypeC<{ type: t.LiteralC<Type> } & Fields> => t.type({ type: t.literal(type), ...fields });

/** What can be done to one player alone, and to the seats. */
const order = t.union(
  [
    tagged('define', { player, state, definition }),
    tagged('enter', { player, state }),
    tagged('leave', { player, state }),
    tagged('remove', { player, state }),
    tagged('block', { player }),
    tagged('unblock', { player }),
    tagged('begin', { player, unseen, isPaused: t.boolean }),
    tagged('unseat', { player }),
    tagged('seat', { device, share: wholeNumber() }),
    tagged('joining', { isOpen: t.boolean }),
  ],
  'an order for players',
);

export type Order = t.TypeOf<typeof order>;

/** The seats, as the start of a tape gives them. */
export type TapedSeating = t.TypeOf<typeof seating>;

/** Every command, with the codec of each of its fields. docs/formats.md says what they mean. */
const COMMANDS = {
  define: { state, definition },
  enter: { state },
  leave: { state },
  remove: { state },
  prime: {
    fps: optional(
      t.union([finiteNumber('a tick rate', isFps), t.literal('variable')], 'a tick rate'),
    ),
    rules: optional(wholeNumber()),
    seating: optional(seating),
  },
  begin: { unseen, isPaused: t.boolean },
  players: { order },
  message: { name: t.string, data: t.unknown },
  pause: {},
  resume: {},
  reset: {},
  tick: {},
  block: {},
  unblock: {},
};

type Commands = typeof COMMANDS;

export type CommandOf<Type extends keyof Commands> = { readonly type: Type } & {
  readonly [Field in keyof Commands[Type]]: Commands[Type][Field] extends t.Mixed
    ? t.TypeOf<Commands[Type][Field]>
    : never;
};

/** Whatever changes a controller. A tape holds each one, so a replay needs nothing else. */
export type Command = { [Type in keyof Commands]: CommandOf<Type> }[keyof Commands];

/** An input state as a tape can hold it. */
export type StateDefinition = t.TypeOf<typeof definition>;

function refuseUnknown(type: unknown): never {
  const hint = didYouMean(String(type), Object.keys(COMMANDS), 1);
  const problem = `id: ${quote(type)} is not a controller's command.`;
  if (hint || typeof type !== 'string') throw new DataError('invalid', problem + hint);
  throw new DataError('too-new', `${problem} If a newer release wrote it, update marblepad.`);
}

/** Checks the `id` of a command's event. */
export function checkCommand(id: string): void {
  const [name, ...values] = decodeOrThrow(t.UnknownArray, parseJson(id, {}), 'id');
  const type = t.keyof(COMMANDS).is(name) ? name : refuseUnknown(name);
  const codecs: t.Props = COMMANDS[type];
  COMMAND_FIELDS[type].forEach((field, index) =>
    decodeOrThrow<unknown>(codecs[field], values[index], `id[${index + 1}]`),
  );
}
