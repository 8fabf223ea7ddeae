import type { AnyEvent, RawInput } from '../core/events/events.js';
import { notePageUse, PAGE_TAPE_DATABASE } from '../core/events/page-tapes.js';
import type { Recording } from '../core/events/recording.js';
import { checkCount } from '../core/support/check.js';
import { DataError, failure, messageOf, quote, type Result } from '../core/support/result.js';
import { checkNamed, type GameName, keyOfGame } from '../core/support/game-name.js';
import { TapeEncoder } from './binary/tape-encoder.js';
import { DatabaseMedium } from './database-medium.js';
import { makeRoom } from './make-room.js';
import { hasLocks, holdLock, isLocked } from './recording-locks.js';
import { StreamingTape, type StreamingTapeOptions } from './streaming-tape.js';
import { TapeDatabase, type TapeInfo } from './tape-database.js';
import { decodeTape } from './tape-decode.js';
import { headerOf, type Tape } from './tape.js';

export interface TapeLibraryOptions extends GameName {
  /** The IndexedDB database. Default: `'marblepad-tapes'`. Without `game`, it must be one that no other game on the origin uses. */
  readonly name?: string;
  /** The oldest tapes are deleted to stay within both of these. Defaults: 20 tapes, 50 MB. */
  readonly maxTapes?: number;
  readonly maxBytes?: number;
  /** Called if `adopt` could not copy the tapes, which the next visit tries again. Default: `console.warn`. */
  readonly onWarning?: (message: string) => void;
}

export interface StoredTape<T> extends Tape<T> {
  readonly id: string;
  /** Resolves when the run so far is stored, or has failed to be. */
  flush(): Promise<void>;
}

/** The events on which a page may be about to die. */
const PAGE_END_EVENTS = ['error', 'unhandledrejection', 'pagehide'];

/** Without locks, another tab may still be recording an unfinished tape that is younger than this. */
const LONGEST_RUN_MS = 24 * 60 * 60 * 1000;

/**
 * Tapes in the browser's IndexedDB, which outlive an exception, a reload and a killed tab.
 *
 * ```ts
 * new TapeLibrary({ game: 'my-game' });
 * new TapeLibrary(controller, { maxTapes: 5 }); // with the controller's `game` and `adopt`
 * ```
 */
export class TapeLibrary {
  private connection: TapeDatabase | Promise<TapeDatabase> | undefined;
  private readonly open: () => Promise<TapeDatabase>;
  private readonly maxTapes: number;
  private readonly maxBytes: number;
  private readonly recording = new Set<string>();
  /** The tapes that have ended here, each with the promise of its last write. */
  private readonly ended = new Map<string, Promise<void>>();
  private createdAt = 0;
  private readonly noteUse: () => void;

  /** It throws without the game's name, or a `name` of its own. */
  constructor(options: TapeLibraryOptions);
  constructor(controller: GameName, options?: Omit<TapeLibraryOptions, keyof GameName>);
  constructor(first: TapeLibraryOptions = {}, second: TapeLibraryOptions = {}) {
    const {
      name = 'marblepad-tapes',
      maxTapes = 20,
      maxBytes = 50e6,
      onWarning = console.warn,
      game,
      adopt,
    } = { ...first, ...second };
    checkNamed('TapeLibrary', game, name);
    const ownName = keyOfGame('TapeLibrary', game, name);
    checkCount('TapeLibrary: maxTapes', (this.maxTapes = maxTapes));
    checkCount('TapeLibrary: maxBytes', (this.maxBytes = maxBytes));
    this.noteUse = (): void => {
      if (name !== PAGE_TAPE_DATABASE) notePageUse('IndexedDB');
    };
    const warn = (error: unknown): void =>
      onWarning(`The tapes in ${quote(name)} are not adopted yet: ${messageOf(error)}`);
    this.open = async (): Promise<TapeDatabase> => {
      const database = await TapeDatabase.open(ownName);
      if (adopt && game) await database.adopt(name).catch(warn);
      return database;
    };
    // A database that is open by the first event can store it before the game has a chance to hang.
    void this.connect();
  }

  /** The cached connection. It is opened again after a failure, or once the browser has closed it. */
  private connect(): TapeDatabase | Promise<TapeDatabase> {
    const { connection } = this;
    if (connection instanceof Promise || connection?.isClosed === false) return connection;
    const opening = (this.connection = this.open().then((opened) => (this.connection = opened)));
    // Callers get the rejection. This keeps it from also being reported as unhandled.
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
    const medium = new DatabaseMedium(info, this.connect(), {
      maxBytes: this.maxBytes,
      prune: (): Promise<void> => this.prune(id),
      makeRoom: async (bytes, tryWrite): Promise<boolean> =>
        makeRoom(await this.evictableTapes(id), bytes, (old) => this.delete(old), tryWrite),
      onError: (error): void => tape.fail(error),
      onClose: (): void => {
        this.ended.set(id, medium.settled().then(unlock));
        this.recording.delete(id);
        for (const type of PAGE_END_EVENTS) globalThis.removeEventListener?.(type, mark);
      },
    });
    const tape = new StreamingTape<T>(new TapeEncoder(header), medium, options.onError);
    this.recording.add(id);
    for (const type of PAGE_END_EVENTS) globalThis.addEventListener?.(type, mark);
    const flush = (): Promise<void> => {
      mark();
      return medium.settled();
    };
    return Object.assign(tape, { id, flush });
  }

  /** Newest first. Rejects where the browser has no IndexedDB or blocks it. */
  async list(): Promise<TapeInfo[]> {
    this.noteUse();
    return (await this.connect()).list();
  }

  /** Whether this tab or another is still recording the tape. One that is neither this nor finished was cut short. */
  async isRecording(id: string): Promise<boolean> {
    return this.recording.has(id) || (await isLocked(id));
  }

  async load<T extends AnyEvent = RawInput>(id: string): Promise<Result<Recording<T>>> {
    this.noteUse();
    try {
      return decodeTape<T>(await (await this.blobOf(id)).arrayBuffer());
    } catch (error) {
      return failure(new DataError('storage', messageOf(error)));
    }
  }

  /** Rejects while this tab or another is recording the tape. */
  async delete(id: string): Promise<void> {
    this.noteUse();
    const database = await this.connect();
    await this.ended.get(id);
    // A lock is released a moment after its tape has ended.
    const hasEnded =
      this.ended.has(id) ||
      (await database.list()).some((tape) => tape.id === id && tape.isFinished);
    if (!hasEnded && (await this.isRecording(id))) {
      const message = `The tape ${quote(id)} is still being recorded. End its run, or close its tab, and then delete it.`;
      throw new DataError('storage', message);
    }
    return database.delete(id);
  }

  /** Offers the tape to the player as a file. */
  async download(id: string, fileName = `${id}.tape`): Promise<void> {
    const href = URL.createObjectURL(await this.blobOf(id));
    Object.assign(document.createElement('a'), { href, download: fileName }).click();
    // The browser reads the blob some time after the click.
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }

  /** @internal */
  async blobOf(id: string): Promise<Blob> {
    const blob = await (await this.connect()).read(id);
    if (!blob) throw new Error(`There is no tape ${quote(id)}.`);
    return blob;
  }

  /** The tape that is being written counts first, even if it began before the others. */
  private async prune(keptId: string): Promise<void> {
    const database = await this.connect();
    const tapes = await database.list();
    tapes.sort((a, b) => Number(b.id === keptId) - Number(a.id === keptId));
    let bytes = 0;
    for (const [index, tape] of tapes.entries()) {
      bytes += tape.bytes;
      const isOver = index >= this.maxTapes || bytes > this.maxBytes;
      if (isOver && (await this.isIdle(tape))) await database.delete(tape.id);
    }
  }

  /** The tapes that may be deleted to make room, oldest first. */
  private async evictableTapes(keptId: string): Promise<TapeInfo[]> {
    const evictable: TapeInfo[] = [];
    for (const tape of (await this.list()).reverse())
      if (tape.id !== keptId && (await this.isIdle(tape))) evictable.push(tape);
    return evictable;
  }

  private async isIdle({ id, isFinished, createdAt }: TapeInfo): Promise<boolean> {
    if (isFinished) return true;
    if (!hasLocks() && Date.now() - createdAt < LONGEST_RUN_MS) return false;
    return !(await this.isRecording(id));
  }
}
