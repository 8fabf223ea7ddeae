import type { Bytes } from '../../core/events/recording.js';
import type { ActionReader } from '../../core/frames/action-state.js';
import { check, checkOneOf } from '../../core/support/check.js';
import { BitReader, BitWriter } from './bits.js';
import {
  PRESSED,
  readChanges,
  restingFrame,
  packValues,
  writeChanges,
  type Field,
  type Layout,
  type PackedFrame,
  type Packing,
} from './packed-frame.js';

/**
 * How an action is packed. Every kind keeps whether it is down, and its edges.
 * - `bits` is the width of each number, from 2 to 24. Default: 8 for an axis or a vector, and 24 for an integer.
 * - `range` is the value of full tilt, and anything beyond is cut off. Default: 1.
 * - An `'integer'` is exact. One that its bits cannot hold, beyond ±8,388,607 by default, is an error.
 * - `step` is the smallest motion, and what does not fit in a tick is carried to the next. A plain `'motion'` has 24 bits and steps
 *   of 1/2048, which reach ±4,095 a tick. Given one of `bits` and `step`, the other is 16 or 1/8.
 */
export type Packed =
  | 'button'
  | 'axis'
  | 'vector'
  | 'integer'
  | 'motion'
  | { readonly type: 'integer'; readonly bits?: number }
  | { readonly type: 'axis' | 'vector'; readonly bits?: number; readonly range?: number }
  | { readonly type: 'motion'; readonly bits?: number; readonly step?: number };

/** Packs a tick's actions. Each frame stands alone, and an action at rest takes one bit. */
export interface FrameCodec<A extends string = string> {
  /** It takes any state that has these actions. */
  readonly encode: (state: ActionReader<A>) => Bytes;
  /** Makes an `encode` for one player's ticks in order, which carries the motion that is left over to the next. */
  readonly encoder: () => (state: ActionReader<A>) => Bytes;
  /** Throws a `DataError` for bytes that `encode` cannot have made. */
  readonly decode: (bytes: Uint8Array) => ActionReader<A>;
}

const MAX_ACTIONS = 256;

/** A codec as the rest of this folder sees it. */
export interface Codec extends FrameCodec {
  readonly rest: PackedFrame;
  /** The same for two codecs that pack alike. */
  readonly signature: string;
  /** The codec as it was when a plain `'motion'` had steps of 1/8, for the tapes of that time. */
  readonly coarse: () => Codec;
}

type Actions = Readonly<Record<string, Packed | readonly Packed[]>>;

const FINE_MOTION = { bits: 24, step: 1 / 2048 };
const DEFAULT_BITS: Record<string, number> = { motion: 16, integer: 24 };

export function codecOf<A extends string>(place: string, codec: FrameCodec<A>): Codec {
  const isCodec = !!(codec as Partial<Codec> | undefined)?.rest;
  check(isCodec, `${place}: codec`, 'from frameCodec()', codec);
  return codec as Codec;
}

function layoutOf(actions: Actions, isCoarse: boolean): Layout {
  const fields: Field[] = [];
  const packings = Object.keys(actions)
    .sort()
    .map((action): Packing => {
      const place = `frameCodec: ${action}`;
      const packing: Packing = { action, start: fields.length, end: 0 };
      fields.push({ name: action, bits: 4, min: 0, max: 15, heldMask: PRESSED });
      const parts = [actions[action]]
        .flat()
        .map((part) => (typeof part === 'object' ? part : { type: part }));
      // Motion comes last, in whichever order a list has it.
      for (const part of parts.sort((a, b) => +(a.type === 'motion') - +(b.type === 'motion'))) {
        const given = part as { type: string; bits?: number; range?: number; step?: number };
        const { type, range = 1 } = given;
        const isFine = type === 'motion' && !isCoarse && (given.bits ?? given.step) === undefined;
        const { bits = DEFAULT_BITS[type] ?? 8, step = 1 / 8 } = isFine ? FINE_MOTION : given;
        const [at, max] = [fields.length, (1 << (bits - 1)) - 1];
        const add = (heldMask: number, ...names: string[]): void => {
          for (const name of names)
            fields.push({ name: `${action}:${name}`, bits, min: -max, max, heldMask });
        };
        checkOneOf(place, `${type}`, ['button', 'axis', 'vector', 'integer', 'motion']);
        const areBits = Number.isInteger(bits) && bits >= 2 && bits <= 24;
        check(areBits, `${place}: bits`, 'from 2 to 24', bits);
        const arePositive = range > 0 && step > 0 && range + step < Infinity;
        check(arePositive, `${place}: range and step`, 'above 0', [range, step]);
        const hasRoom = !packing.motion && (type === 'motion' || !packing.level);
        check(hasRoom, place, 'at most one level and one motion', type);
        if (type === 'motion') {
          packing.motion = { at, step };
          add(0, 'dx', 'dy');
        } else if (type !== 'button') {
          const isInteger = type === 'integer';
          packing.level = { at, isVector: type === 'vector', range, max, isInteger };
          add(-1, isInteger ? 'n' : 'x');
        }
        if (type !== 'vector') continue;
        add(-1, 'y');
        fields.push({ name: `${action}:full`, bits: 1, min: 0, max: 1, heldMask: 1 });
      }
      packing.end = fields.length;
      return packing;
    });
  const count = packings.length;
  check(count <= MAX_ACTIONS, 'frameCodec: the number of actions', `at most ${MAX_ACTIONS}`, count);
  const byAction = new Map(packings.map((packing) => [packing.action, packing]));
  return { fields, packings, byAction };
}

/**
 * Packs the named actions of a tick into a few bytes. Rest and full tilt stay exact, and so do a tap
 * within the tick and a cancellation. For an action with both a stick and a mouse, give a list.
 *
 * ```ts
 * const codec = frameCodec({ jump: 'button', move: { type: 'vector', bits: 6 }, look: ['vector', 'motion'] });
 * codec.decode(codec.encode(state)).justPressed('jump');
 * ```
 */
export function frameCodec<A extends string>(
  actions: Readonly<Record<A, Packed | readonly Packed[]>>,
): FrameCodec<A> {
  return codecFor(actions, false);
}

function codecFor(actions: Actions, isCoarse: boolean): Codec {
  const layout = layoutOf(actions, isCoarse);
  const rest = restingFrame(layout);
  function encoder(): Codec['encode'] {
    const carry: number[] = [];
    return (state) => {
      const out = new BitWriter();
      writeChanges(out, rest.with(packValues(layout, state, carry)), rest);
      return new Uint8Array(out.align());
    };
  }
  return {
    rest,
    signature: JSON.stringify([
      layout.fields.map(({ name, bits }) => [name, bits]),
      layout.packings.map(({ level, motion }) => [level?.range, motion?.step]),
    ]),
    coarse: () => codecFor(actions, true),
    encoder,
    encode: (state) => encoder()(state),
    decode(bytes): ActionReader {
      const reader = new BitReader(bytes);
      const frame = readChanges(reader, rest);
      reader.finish();
      return frame;
    },
  };
}
