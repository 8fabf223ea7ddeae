/**
 * Random play for fast-check.
 * @module marblepad/marbles/fast-check
 */

import * as fc from 'fast-check';
import { controlOf, partsOf } from '../src/core/bindings/bindings.js';
import type { InputMapLike } from '../src/core/bindings/input-map.js';
import {
  defaultDeviceOf,
  isModifier,
  isPosition,
  stickAxisOf,
} from '../src/core/controls/control-kind.js';
import type { Control, PadDevice } from '../src/core/controls/controls.js';
import type { RawInput } from '../src/core/events/events.js';
import type { Recording } from '../src/core/events/recording.js';
import { checkCount } from '../src/core/support/check.js';
import { bindingsOf, isMap } from './input-maps.js';
import { playMoves, type Move } from './monkey-player.js';

export interface MonkeyOptions {
  /** The most things that the player does. Default: 60. */
  readonly maxMoves?: number;
  /** The longest wait between two of them, in ms. Default: 600. */
  readonly maxWait?: number;
  /** How many pads may be plugged in. Default: 2. */
  readonly pads?: number;
  /** Lets go of everything at the end, so that a test can check that nothing sticks. Default: false. */
  readonly endAtRest?: boolean;
}

/** The controls that devices send for a map's bindings. */
function sentControlsOf(maps: readonly InputMapLike[]): Control[] {
  if (!maps.every(isMap))
    throw new TypeError('arbitraryRecording takes a map, as from inputMap, or a list of maps.');
  const bound = maps.flatMap(bindingsOf).flatMap(partsOf).map(controlOf);
  const sent = bound.flatMap((control): string[] => {
    if (isModifier(control)) return [`${control}Left`, `${control}Right`];
    return [stickAxisOf(control)?.stick ?? control];
  });
  // The monkey plugs pads in by itself, and no device sends the placeholder of an empty slot.
  const unsent = ['PadConnected', 'Unbound'];
  return [...new Set(sent)].filter((control) => !unsent.includes(control)) as Control[];
}

/**
 * A fast-check arbitrary of recordings of plausible input for one or more maps: overlapping
 * presses, same-instant taps, trembling sticks, blur and unplugging.
 */
export function arbitraryRecording(
  map: InputMapLike | readonly InputMapLike[],
  { maxMoves = 60, maxWait = 600, pads = 2, endAtRest = false }: MonkeyOptions = {},
): fc.Arbitrary<Recording<RawInput>> {
  checkCount('arbitraryRecording: maxMoves', maxMoves);
  checkCount('arbitraryRecording: maxWait', maxWait, 0);
  checkCount('arbitraryRecording: pads', pads);
  const controls = sentControlsOf([map].flat());
  checkCount('arbitraryRecording: the number of bound controls', controls.length);

  const pad = fc.nat(pads - 1).map((index): PadDevice => `pad${index}`);
  const level = fc.oneof(
    fc.constantFrom(0, 1, -1, 0.5, 0.375),
    fc.integer({ min: -32, max: 32 }).map((step) => step / 32),
  );
  const controlMove = fc
    .record({ control: fc.constantFrom(...controls), pad, x: level, y: level })
    .map(({ control, pad: padDevice, x, y }): Move => {
      const usual = defaultDeviceOf(control);
      const device = usual === 'pad0' ? padDevice : usual;
      const scale = isPosition(control) ? 320 : 1;
      return { type: 'control', device, control, x: x * scale, y: y * scale };
    });
  const interruption = fc.oneof(
    fc.constant<Move>({ type: 'blur' }),
    pad.map((device): Move => ({ type: 'unplug', device })),
  );
  const wait = fc.oneof(
    fc.constant(0),
    fc.nat(Math.min(20, maxWait)),
    fc.nat(Math.min(100, maxWait)),
    fc.nat(maxWait),
  );
  const move = fc.oneof(
    { arbitrary: controlMove, weight: 12 },
    { arbitrary: interruption, weight: 1 },
  );

  return fc
    .tuple(fc.array(fc.tuple(wait, move), { maxLength: maxMoves, size: 'max' }), wait)
    .map(([moves, lastWait]) => playMoves(moves, lastWait, endAtRest));
}
