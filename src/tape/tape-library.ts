import { either } from 'fp-ts';
import { checkCount } from '../core/support/check.js';
import type { AnyEvent, RawInput } from '../core/events/events.js';
import type { Recording } from '../core/events/recording.js';
import { DataError, messageOf, quote, type Result } from '../core/support/result.js';
import { TapeEncoder } from './binary/tape-encoder.js';
import { DatabaseMedium } from './database-medium.js';
import { StreamingTape, type StreamingTapeOptions } from './streaming-tape.js';
import { TapeDatabase, type TapeInfo } from './tape-database.js';
import { decodeTape } from './tape-decode.js';
import { headerOf, type Tape } from './tape.js';

export interface TapeLibraryOptions {
  /** The IndexedDB database. Default: `'marblepad-tapes'`. */
  readonly name?: string;
  /** The oldest tapes are deleted to stay within both of these. Defaults: 20 tapes, 50 MB. */
  readonly maxTapes?: number;
  readonly maxBytes?: number;
}

export interface StoredTape<T> extends Tape<T> {
  readonly id: string;
  /** Resolves when the run so far is stored, or has failed to be. */
  flush(): Promise<void>;
}

/** The events on which a page may be about to die. */
const LAST_CHANCES = ['error', 'unhandledrejection', 'pagehide'];

/** Tapes in the browser's IndexedDB, which outlive an exception, a reload and a killed tab. */
export class TapeLibrary {
  private database: TapeDatabase | Promise<TapeDatabase>;
  private readonly maxTapes: number;
  private readonly maxBytes: number;
  private readonly recording = new Set<string>();
  private createdAt = 0;

  constructor({
    name = 'marblepad-tapes',
    maxTapes = 20,
    maxBytes = 50e6,
  }: TapeLibraryOptions = {}) {
    checkCount('TapeLibrary: maxTapes', (this.maxTapes = maxTapes));
    checkCount('TapeLibrary: maxBytes', (this.maxBytes = maxBytes));
    this.database = TapeDatabase.open(name).then((opened) => (this.database = opened));
    // Whoever uses the library hears of a failure; nobody else should.
    this.database.catch(() => undefined);
  }

  /** A new tape, as a sink for `record`. */
  create<T extends AnyEvent = RawInput>(options: StreamingTapeOptions = {}): StoredTape<T> {
    const header = headerOf('TapeLibrary.create', options);
    const createdAt = (this.createdAt = Math.max(Date.now(), this.createdAt + 1));
    const id = `${createdAt.toString(36)}-${Math.random().toString(36).slice(2, 8)}`;
    const info = {
      id,
      createdAt,
      bytes: 0,
      duration: 0,
      isFinished: false,
      ...(header.notes && { notes: header.notes }),
    };
    const mark = (): void => tape.mark();
    const medium = new DatabaseMedium(info, this.database, {
      maxBytes: this.maxBytes,
      prune: (): Promise<void> => this.prune(),
      onError: (error): void => tape.fail(error),
      onClose: (): void => {
        this.recording.delete(id);
        for (const type of LAST_CHANCES) globalThis.removeEventListener?.(type, mark);
      },
    });
    const tape = new StreamingTape<T>(new TapeEncoder(header), medium, options.onError);
    this.recording.add(id);
    for (const type of LAST_CHANCES) globalThis.addEventListener?.(type, mark);
    const flush = (): Promise<void> => {
      mark();
      return medium.settled();
    };
    return Object.assign(tape, { id, flush });
  }

  /** Newest first. Rejects where the browser has no IndexedDB or blocks it. */
  async list(): Promise<TapeInfo[]> {
    return (await this.database).list();
  }

  async load<T extends AnyEvent = RawInput>(id: string): Promise<Result<Recording<T>>> {
    try {
      return decodeTape<T>(await (await this.blobOf(id)).arrayBuffer());
    } catch (error) {
      return either.left(new DataError('storage', messageOf(error)));
    }
  }

  async delete(id: string): Promise<void> {
    return (await this.database).delete(id);
  }

  /** Offers the tape to the player as a file. */
  async download(id: string, fileName = `${id}.tape`): Promise<void> {
    const href = URL.createObjectURL(await this.blobOf(id));
    Object.assign(document.createElement('a'), { href, download: fileName }).click();
    // The browser reads the blob some time after the click.
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }

  private async blobOf(id: string): Promise<Blob> {
    const blob = await (await this.database).read(id);
    if (!blob) throw new Error(`There is no tape ${quote(id)}.`);
    return blob;
  }

  private async prune(): Promise<void> {
    let bytes = 0;
    for (const [index, tape] of (await this.list()).entries()) {
      bytes += tape.bytes;
      const isOver = index >= this.maxTapes || bytes > this.maxBytes;
      if (isOver && !this.recording.has(tape.id)) await this.delete(tape.id);
    }
  }
}
