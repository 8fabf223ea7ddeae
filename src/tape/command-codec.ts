import * as t from 'io-ts';
import { tapedClaimCodec, tapedMapCodec } from '../core/bindings/binding-shapes.js';
import { isFps } from '../core/frames/tick-time.js';
import { decodeOrThrow, finiteNumber, parseJson, wholeNumber } from '../core/support/decode.js';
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
  }),
]);

const state = t.string;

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
  },
  begin: { unseen: t.readonlyArray(actionEventCodec), isPaused: t.boolean },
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
