import { hashWorld } from '../../core/checksums/world-hash.js';
import { Cursor, type Checksum, type StreamedRecording } from '../../core/events/recording.js';

export interface ComparisonResult {
  readonly compared: number;
  /** The first checksum that differs. */
  readonly difference?: { readonly frame: number; readonly time: number };
  readonly doesLastAgree: boolean;
  /** The last frame whose checksum was not that of the frame before, on the tape and in the replay. */
  readonly lastChange: { readonly taped: number; readonly now: number };
}

/** Compares each of a replay's checksums with the tape's. */
export class Comparison {
  private readonly taped: Cursor<Checksum>;
  private difference: ComparisonResult['difference'];
  private readonly last = { taped: 0, now: 0 };
  private readonly lastChange = { taped: 0, now: 0 };

  constructor({ checksums = [] }: StreamedRecording<unknown>) {
    this.taped = new Cursor(checksums);
  }

  get result(): ComparisonResult {
    const { difference, last, lastChange } = this;
    return {
      compared: this.taped.index,
      difference,
      doesLastAgree: last.taped === last.now,
      lastChange,
    };
  }

  add(frame: number, fingerprint: number): void {
    if (!this.taped.coming) return;
    const { tick, time, hash } = this.taped.take();
    const hashes = { taped: hash, now: hashWorld(fingerprint) };
    if (hashes.now !== hash || tick !== frame) this.difference ??= { frame, time };
    for (const side of ['taped', 'now'] as const) {
      if (hashes[side] !== this.last[side]) this.lastChange[side] = frame;
      this.last[side] = hashes[side];
    }
  }
}
