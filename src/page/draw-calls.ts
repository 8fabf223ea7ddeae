import { HASH_SEED, mixText } from '../core/support/fnv.js';
import { mixBytes, mixWord } from './hashing.js';

/** A hash of the canvas calls since the last checksum, with their arguments. It needs no painting. */
export class DrawCalls {
  hasAny = false;
  hasNaN = false;
  private hash = HASH_SEED;
  /** An image or a texture counts as its place in the order of first use. */
  private readonly ids = new WeakMap<object, number>();
  private lastId = 0;
  // Canvases take single precision, which also hides an engine's last digits.
  private readonly float = new Float32Array(1);
  private readonly floatBits = new Int32Array(this.float.buffer);

  /** `call` is a hash of the method's name. */
  add(call: number, context: object, args: ArrayLike<unknown>): void {
    let hash = mixWord(mixWord(this.hash, call), this.idOf(context));
    for (let index = 0; index < args.length; index++) hash = this.mix(hash, args[index]);
    this.hash = hash;
    this.hasAny = true;
  }

  take(): number {
    const { hash } = this;
    this.hash = HASH_SEED;
    return hash;
  }

  private mix(hash: number, value: unknown): number {
    if (Number.isNaN(value)) this.hasNaN = true;
    else if (typeof value === 'number') {
      this.float[0] = value + 0;
      return mixWord(hash, this.floatBits[0]);
    }
    if (typeof value !== 'object' || !value) return mixText(hash, String(value));
    if (ArrayBuffer.isView(value))
      return mixBytes(hash, value.buffer, value.byteOffset, value.byteLength);
    if (value instanceof ArrayBuffer) return mixBytes(hash, value, 0, value.byteLength);
    if (value instanceof ImageData) return this.mix(hash, value.data);
    if (value instanceof DOMMatrixReadOnly) return this.mix(hash, value.toFloat32Array());
    if (!Array.isArray(value)) return mixWord(hash, this.idOf(value));
    return value.reduce((mixed: number, item) => this.mix(mixed, item), hash);
  }

  private idOf(object: object): number {
    let id = this.ids.get(object);
    if (!id) this.ids.set(object, (id = ++this.lastId));
    return id;
  }
}
