import { exactMath } from '../math/exact-math.js';
import { sourceFor } from '../scope.js';
import { replaceReading, Slot, type Swap } from './slot.js';

function uuidOf(bytes: Uint8Array): string {
  // The bits that mark version 4.
  bytes[6] = (bytes[6] & 0x0f) | 0x40;
  bytes[8] = (bytes[8] & 0x3f) | 0x80;
  const digits = Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join('');
  return digits.replace(/^(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-');
}

export const mathSwaps = (): Swap[] => [
  ...Object.entries(exactMath).map(([key, exact]) => new Slot(Math, key, () => exact)),
  new Slot(Math, 'random', (slot) => {
    return function random(): unknown {
      const run = sourceFor('Math.random');
      return run ? run.random() : slot.real();
    };
  }),
];

export const cryptoSwaps = (crypto: object): Swap[] => [
  replaceReading(crypto, 'crypto.', 'randomUUID', (run) => uuidOf(run.fill(new Uint8Array(16)))),
  replaceReading(crypto, 'crypto.', 'getRandomValues', (run, args, real) => {
    // The real one refuses what it should.
    const view = real.apply(crypto, args) as ArrayBufferView;
    run.fill(new Uint8Array(view.buffer, view.byteOffset, view.byteLength));
    return view;
  }),
];
