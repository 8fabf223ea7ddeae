import { HASH_SEED, mixText } from '../core/support/fnv.js';
import { mixBytes, mixWord } from './hashing.js';
import { sourceName } from './urls.js';

/** Text that a sum with a missing number makes, such as `NaNpx` or `Score: undefined`. */
export const NOT_A_NUMBER = /\bNaN|\bundefined\b/;

/** A hash of what the page has asked to be shown since the last checksum. It needs no painting. */
export class DrawCalls {
  hasAny = false;
  hasNaN = false;
  private hash = HASH_SEED;
  /** An image, a canvas or a buffer counts as its label, or else as its place in the order of first use. */
  private readonly ids = new WeakMap<object, number>();
  private lastId = 0;
  // Canvases take single precision, which also hides an engine's last digits.
  private readonly float = new Float32Array(1);
  private readonly floatBits = new Int32Array(this.float.buffer);

  /** `call` is a hash of the method's name, and `subject` what it draws on. */
  add(call: number, subject: object, args: ArrayLike<unknown>): void {
    let hash = mixWord(mixWord(this.hash, call), this.idOf(subject));
    for (let index = 0; index < args.length; index++) hash = this.mix(hash, args[index]);
    this.hash = hash;
    this.hasAny = true;
  }

  /** For what is shown without a canvas, such as an alert. */
  addText(text: string): void {
    this.add(0, window, [text]);
  }

  /** Says where an object came from, so that two that swap their places in the game do not hash alike. */
  label(object: unknown, origin: string): void {
    if (typeof object === 'object' && object) this.ids.set(object, mixText(HASH_SEED, origin));
  }

  idOf(object: object): number {
    let id = this.ids.get(object);
    if (id === undefined) this.ids.set(object, (id = ++this.lastId));
    return id;
  }

  take(): number {
    const { hash } = this;
    this.hash = HASH_SEED;
    return hash;
  }

  private mix(hash: number, value: unknown): number {
    if (typeof value === 'number' && !Number.isNaN(value)) {
      this.float[0] = value + 0;
      return mixWord(hash, this.floatBits[0]);
    }
    if (typeof value === 'boolean') return mixWord(hash, Number(value));
    if (value === undefined || value === null) return mixWord(hash, -1);
    if (typeof value !== 'object') {
      const text = typeof value === 'string' ? value : 'NaN';
      // A long text is a shader.
      this.hasNaN ||= text.length < 200 && NOT_A_NUMBER.test(text);
      return mixText(hash, text);
    }
    if (ArrayBuffer.isView(value))
      return mixBytes(hash, value.buffer, value.byteOffset, value.byteLength);
    const id = this.ids.get(value);
    if (id !== undefined) return mixWord(hash, id);
    if (Array.isArray(value))
      return value.reduce((mixed: number, item) => this.mix(mixed, item), hash);
    if (value instanceof ArrayBuffer) return mixBytes(hash, value, 0, value.byteLength);
    if (value instanceof ImageData) return this.mix(hash, value.data);
    if (value instanceof DOMMatrixReadOnly) return this.mix(hash, value.toFloat32Array());
    if (value instanceof HTMLImageElement || value instanceof HTMLVideoElement)
      return mixText(hash, sourceName(value.getAttribute('src')));
    return Object.getPrototypeOf(value) === Object.prototype
      ? this.mix(hash, Object.values(value))
      : mixWord(hash, this.idOf(value));
  }
}
