import { either } from 'fp-ts';
import type { AnyEvent, RawInput } from '../core/events/events.js';
import type { Recording } from '../core/events/recording.js';
import { checkCount } from '../core/support/check.js';
import { DataError, messageOf, quote, type Result } from '../core/support/result.js';
import type { GameName } from '../core/support/game-name.js';
import { TapeEncoder } from './binary/tape-encoder.js';
import { DatabaseMedium } from './database-medium.js';
import { StreamingTape, type StreamingTapeOptions } from './streaming-tape.js';
import { TapeDatabase, type TapeInfo } from './tape-database.js';
import { decodeTape } from './tape-decode.js';
import { headerOf, type Tape } from './tape.js';

export interface TapeLibraryOptions extends GameName {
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

// A recording holds a lock, which other tabs can see and a crash lets go. Only secure pages have locks.
const lockName = (id: string): string => `marblepad-tape-${id}`;

function holdLock(id: string): () => void {
  let release!: () => void;
  const held = new Promise<void>((resolve) => (release = resolve));
  globalThis.navigator?.locks?.request(lockName(id), () => held).catch(() => undefined);
  return release;
}

const isLocked = async (id: string): Promise<boolean> =>
  !!(await globalThis.navigator?.locks?.query())?.held?.some(({ name }) => name === lockName(id));

/** Tapes in the browser's IndexedDB, which outlive an exception, a reload and a killed tab. */
export class TapeLibrary {
  private connection: TapeDatabase | Promise<TapeDatabase> | undefined;
  private readonly open: () => Promise<TapeDatabase>;
  private readonly maxTapes: number;
  private readonly maxBytes: number;
  private readonly recording = new Set<string>();
  private createdAt = 0;

  constructor({
    name = 'marblepad-tapes',
    maxTapes = 20,
    maxBytes = 50e6,
    game,
    adopt,
  }: TapeLibraryOptions = {}) {
    checkCount('TapeLibrary: maxTapes', (this.maxTapes = maxTapes));
    checkCount('TapeLibrary: maxBytes', (this.maxBytes = maxBytes));
    this.open = (): Promise<TapeDatabase> =>
      game
        ? TapeDatabase.open(`${game}:${name}`, adopt ? name : undefined)
        : TapeDatabase.open(name);
    // A database that is open by the first event can store it before the game has a chance to hang.
    void this.database;
  }

  /** Opened anew after a failure, or once the browser has closed it. */
  private get database(): TapeDatabase | Promise<TapeDatabase> {
    const { connection } = this;
    if (connection instanceof Promise || connection?.isClosed === false) return connection;
    const opening = (this.connection = this.open().then((opened) => (this.connection = opened)));
    // Whoever uses the library hears of a failure; nobody else should.
    opening.catch(() => (this.connection = undefined));
    return opening;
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
    const unlock = holdLock(id);
    const medium = new DatabaseMedium(info, this.database, {
      maxBytes: this.maxBytes,
      prune: (): Promise<void> => this.prune(),
      makeRoom: (): Promise<boolean> => this.deleteOldest(id),
      onError: (error): void => tape.fail(error),
      onClose: (): void => {
        void medium.settled().then(unlock);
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

  /** Whether this tab or another is still recording the tape. One that is neither this nor finished was cut short. */
  async isRecording(id: string): Promise<boolean> {
    return this.recording.has(id) || (await isLocked(id));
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
      if (isOver && (await this.isIdle(tape))) await this.delete(tape.id);
    }
  }

  private async deleteOldest(keptId: string): Promise<boolean> {
    for (const tape of (await this.list()).reverse()) {
      if (tape.id === keptId || !(await this.isIdle(tape))) continue;
      await this.delete(tape.id);
      return true;
    }
    return false;
  }

  private async isIdle({ id, isFinished }: TapeInfo): Promise<boolean> {
    return isFinished || !(await this.isRecording(id));
  }
}
