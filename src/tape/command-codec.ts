import * as t from 'io-ts';
import type { Control, Device } from '../core/controls/controls.js';
import { isFps } from '../core/frames/tick-time.js';
import { MOST_PLAYERS } from '../core/players/seats.js';
import { anyName, finiteNumber, wholeNumber } from '../core/support/decode.js';
import { tapedClaimCodec, tapedMapCodec } from './binding-codecs.js';
import { actionEventCodec } from './event-shapes.js';

const optional = <Codec extends t.Mixed>(codec: Codec): t.UnionC<[Codec, t.UndefinedC]> =>
  t.union([codec, t.undefined], codec.name);

const claims = t.readonlyArray(tapedClaimCodec);

const pressPoints = t.partial({
  press: finiteNumber('a number'),
  release: finiteNumber('a number'),
});

/** In the hand-over: ticks of the game have run while the state was entered. */
const isPlayed = optional(t.boolean);

/** The pause keys that the player has set to toggle, which the command switches off. */
const unlatch = optional(t.readonlyArray(t.string));

const definition = t.intersection([
  t.type({ map: tapedMapCodec }),
  t.partial({
    priority: finiteNumber('a number'),
    claims,
    resume: t.union([t.boolean, claims]),
    /** Its interactions' number in the `InteractionTable`, or false. An old tape has true, or nothing. */
    through: t.union([t.boolean, wholeNumber()], 'true, false or a whole number'),
    /** The actions that the game's options gave the state. Absent for one that `addState` made. */
    declared: t.readonlyArray(t.string),
    /** Absent on an old tape, which takes the pipeline's. */
    threshold: t.intersection([
      pressPoints,
      t.partial({ actions: t.record(t.string, pressPoints) }),
    ]),
    /** The actions that the player has set to toggle. */
    toggles: t.readonlyArray(t.string),
  }),
]);

const state = t.string;
const device = anyName<Device>();
const controls = t.readonlyArray(anyName<Control>());
const keyboardSeats = t.readonlyArray(controls);
const player = finiteNumber(
  `a player from 0 to ${MOST_PLAYERS}`,
  (n) => Number.isInteger(n) && n >= 0 && n <= MOST_PLAYERS,
);
const unseen = t.readonlyArray(actionEventCodec);

const seating = t.type({
  options: t.partial({
    maxPlayers: player,
    join: controls,
    keyboardSeats,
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
  /** Keys belong to the shares that `options` lists. On an old tape they went by the players' maps. */
  hasShareKeys: optional(t.boolean),
});

const tagged = <Type extends string, Fields extends t.Props>(
  type: Type,
  fields: Fields,
): t.TypeC<{ type: t.LiteralC<Type> } & Fields> => t.type({ type: t.literal(type), ...fields });

/** What can be done to one player alone, and to the seats. */
const order = t.union(
  [
    tagged('define', { player, state, definition }),
    t.intersection([tagged('enter', { player, state }), t.partial({ isPlayed })]),
    tagged('leave', { player, state }),
    tagged('remove', { player, state }),
    tagged('block', { player }),
    tagged('unblock', { player }),
    tagged('begin', { player, unseen, isPaused: t.boolean }),
    tagged('unseat', { player }),
    tagged('swap', { player, other: player }),
    t.intersection([tagged('seat', { device, share: wholeNumber() }), t.partial({ at: player })]),
    tagged('keys', { options: t.partial({ keyboardSeats, join: controls }) }),
    tagged('joining', { isOpen: t.boolean }),
  ],
  'an order for players',
);

export type PlayerCommand = t.TypeOf<typeof order>;

/** The seats, as the start of a tape gives them. */
export type TapedSeating = t.TypeOf<typeof seating>;

/** Every command, with the codec of each of its fields. docs/formats.md says what they mean. */
export const COMMANDS = {
  define: { state, definition },
  enter: { state, isPlayed },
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
  pause: { unlatch },
  resume: { unlatch },
  reset: {},
  tick: {},
  block: {},
  unblock: {},
};

type Commands = typeof COMMANDS;

type FieldsOf<Type extends keyof Commands> = {
  readonly [Field in keyof Commands[Type]]: Commands[Type][Field] extends t.Mixed
    ? t.TypeOf<Commands[Type][Field]>
    : never;
};

export type CommandOf<Type extends keyof Commands> = { readonly type: Type } & (Type extends 'enter'
  ? Pick<FieldsOf<'enter'>, 'state'> & Partial<FieldsOf<'enter'>>
  : Type extends 'pause' | 'resume'
    ? Partial<FieldsOf<Type>>
    : FieldsOf<Type>);

/** Whatever changes a controller. A tape holds each one, so a replay needs nothing else. */
export type Command = { [Type in keyof Commands]: CommandOf<Type> }[keyof Commands];

/** An input state as a tape can hold it. */
export type StateDefinition = t.TypeOf<typeof definition>;
