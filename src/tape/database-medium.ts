import type { Bytes } from '../core/events/recording.js';
import { DataError } from '../core/support/result.js';
import { ByteWriter } from './bytes.js';
import type { Medium } from './streaming-tape.js';
import {
  isQuotaError,
  PAGE_BYTES,
  type TapeDatabase,
  type TapeInfo,
  type TapeWrite,
} from './tape-database.js';

/**
 * Each event gets a transaction at once, since a game that hangs on it never sends another. At this
 * many unfinished ones the browser is behind, and events go in batches until it has caught up.
 */
const MAX_IN_FLIGHT = 32;
const PRUNE_EVERY_PAGES = 64;

export interface MediumHooks {
  readonly maxBytes: number;
  prune(): Promise<void>;
  /** Deletes old tapes, if that can help, until `tryWrite` succeeds. Resolves to whether it has. */
  makeRoom(bytes: number, tryWrite: () => Promise<boolean>): Promise<boolean>;
  onError(error: unknown): void;
  onClose(): void;
}

/** Sends each piece of a tape to IndexedDB as it comes. */
export class DatabaseMedium implements Medium {
  private database: TapeDatabase | undefined;
  /** The last page so far, and whatever has come since it was sent. */
  private readonly tail = new ByteWriter();
  private page = 0;
  private prunedAtPage = -Infinity;
  private isDirty = false;
  private isBehind = false;
  private hasFailed = false;
  private readonly inFlight = new Set<Promise<void>>();
  /** The writes that are not known to be stored, in order. After a full quota they are all made again. */
  private readonly unconfirmed: TapeWrite[] = [];
  private isStored = false;
  private isWaitingForRoom = false;

  constructor(
    private info: TapeInfo,
    database: TapeDatabase | Promise<TapeDatabase>,
    private readonly hooks: MediumHooks,
  ) {
    if (database instanceof Promise) this.track(this.waitFor(database));
    else this.database = database;
  }

  append(bytes: Bytes, progress: Pick<TapeInfo, 'duration' | 'isFinished'>): void {
    const { maxBytes } = this.hooks;
    const total = this.info.bytes + bytes.length;
    if (total > maxBytes)
      throw new DataError('too-large', `The tape has reached maxBytes, ${maxBytes}.`);
    this.info = { ...this.info, ...progress, bytes: total };
    this.tail.bytes(bytes);
    this.isDirty = true;
    this.send();
  }

  close(): void {
    this.hooks.onClose();
  }

  async settled(): Promise<void> {
    while (this.inFlight.size > 0) await Promise.all(this.inFlight);
  }

  private async waitFor(database: Promise<TapeDatabase>): Promise<void> {
    this.database = await database;
  }

  private send(): void {
    const { size } = this.inFlight;
    this.isBehind = size >= MAX_IN_FLIGHT || (this.isBehind && (size > 0 || this.isDirty));
    if (!this.database || !this.isDirty || this.hasFailed || (this.isBehind && size > 0)) return;
    this.isDirty = false;
    const bytes = this.tail.take();
    this.write({ info: this.info, page: this.page, bytes });
    const fullPages = Math.floor(bytes.length / PAGE_BYTES);
    this.page += fullPages;
    this.tail.bytes(bytes.subarray(fullPages * PAGE_BYTES));
    if (this.page - this.prunedAtPage < PRUNE_EVERY_PAGES && !this.info.isFinished) return;
    this.prunedAtPage = this.page;
    this.track(this.hooks.prune());
  }

  private write(write: TapeWrite): void {
    this.unconfirmed.push(write);
    if (this.isWaitingForRoom) return;
    const confirm = (wasThere: boolean): Promise<never> | undefined => {
      if (this.unconfirmed[0] === write && !this.isWaitingForRoom) this.unconfirmed.shift();
      return this.checkStillThere(wasThere);
    };
    this.track(this.database!.write([write]).then(confirm, (error) => this.retry(error)));
  }

  /** The library refuses to delete a tape that is being recorded, but without locks it cannot tell. */
  private checkStillThere(wasThere: boolean): Promise<never> | undefined {
    const wasDeleted = this.isStored && !wasThere;
    this.isStored = true;
    if (!wasDeleted) return undefined;
    this.hasFailed = true;
    // What has been written since cannot be read without the tape's start.
    return this.database!.delete(this.info.id).then(() => {
      throw new Error('The tape was deleted while it was being recorded.');
    });
  }

  private async retry(error: unknown): Promise<void> {
    if (!isQuotaError(error)) throw error;
    if (this.isWaitingForRoom) return;
    this.isWaitingForRoom = true;
    const writes = this.unconfirmed.splice(0);
    // Transactions run in order, so the other writes have ended by the time this has.
    const tryWrite = async (): Promise<boolean> => {
      try {
        await this.checkStillThere(await this.database!.write(writes));
        return true;
      } catch (again) {
        if (isQuotaError(again)) return false;
        throw again;
      }
    };
    // The writes overlap, since a page is written again until it is full.
    const [first, last] = [writes[0], writes.at(-1)!];
    const needed = (last.page - first.page) * PAGE_BYTES + last.bytes.length;
    // The browser may have cleaned up since, so the first try deletes nothing.
    if (!(await tryWrite()) && !(await this.hooks.makeRoom(needed, tryWrite))) throw error;
    this.isWaitingForRoom = false;
    for (const write of this.unconfirmed.splice(0)) this.write(write);
  }

  private track(work: Promise<void>): void {
    const tracked: Promise<void> = work
      .catch((error: unknown) => {
        this.hasFailed = true;
        this.hooks.onError(error);
      })
      .finally(() => {
        this.inFlight.delete(tracked);
        this.send();
      });
    this.inFlight.add(tracked);
  }
}
