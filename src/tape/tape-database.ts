import type { Bytes } from '../core/events/recording.js';

/** What the library knows of a tape without opening it. */
export interface TapeInfo {
  readonly id: string;
  /** As `Date.now()` gives it. */
  readonly createdAt: number;
  readonly bytes: number;
  readonly duration: number;
  /** False while it records, and for good if the page crashed or was closed first. `isRecording` tells which. */
  readonly isFinished: boolean;
  readonly notes?: Readonly<Record<string, string>>;
}

/** A tape is kept in pages of this size, the last of which is rewritten as it fills. */
export const PAGE_BYTES = 1024;

const VERSION = 1;
const INFO = 'tapes';
const PAGES = 'pages';
/**
 * A key among the pages, there from the database's creation until it has adopted. Databases of
 * earlier releases lack it: they may have adopted, and the player may have deleted the copies.
 */
const MAY_ADOPT = 'may-adopt';

/** Some of a tape's bytes, from the start of a page, and what is known of the tape with them. */
export interface TapeWrite {
  readonly info: TapeInfo;
  readonly page: number;
  readonly bytes: Bytes;
}

const resultOf = <T>(request: IDBRequest<T>): Promise<T> =>
  new Promise((resolve, reject) => {
    request.onsuccess = (): void => resolve(request.result);
    request.onerror = (): void => reject(request.error ?? new Error('IndexedDB refused.'));
  });

const endOf = (transaction: IDBTransaction): Promise<void> =>
  new Promise((resolve, reject) => {
    transaction.oncomplete = (): void => resolve();
    transaction.onabort = (): void => reject(transaction.error ?? new Error('IndexedDB gave up.'));
  });

export const isQuotaError = (error: unknown): boolean =>
  (error as Error | null)?.name === 'QuotaExceededError';

const pagesOf = (id: string): IDBKeyRange => IDBKeyRange.bound([id, 0], [id, Infinity]);

function put(tapes: IDBObjectStore, pages: IDBObjectStore, { info, page, bytes }: TapeWrite): void {
  for (let at = 0; at < bytes.length; at += PAGE_BYTES) {
    pages.put(bytes.slice(at, at + PAGE_BYTES), [info.id, page + at / PAGE_BYTES]);
  }
  tapes.put(info);
}

/** The tapes in one IndexedDB database. */
export class TapeDatabase {
  /** The browser closes a database when its site's data is cleared. */
  isClosed = false;
  /** After a full quota, Firefox lets the next transaction delete despite it, but refuses any put there. */
  private isCleanupNext = false;

  private constructor(private readonly database: IDBDatabase) {
    database.onclose = database.onversionchange = (): void => this.close();
  }

  static async open(name: string): Promise<TapeDatabase> {
    const request = indexedDB.open(name, VERSION);
    request.onupgradeneeded = (): void => {
      request.result.createObjectStore(INFO, { keyPath: 'id' });
      request.result.createObjectStore(PAGES).add(true, MAY_ADOPT);
    };
    return new TapeDatabase(await resultOf(request));
  }

  /** Copies the tapes of the database named `source`: all or none, and only once. */
  async adopt(source: string): Promise<void> {
    const store = this.database.transaction(PAGES).objectStore(PAGES);
    if (!(await resultOf(store.count(MAY_ADOPT)))) return;
    const copies = await TapeDatabase.copiesOf(source);
    const transaction = this.database.transaction([INFO, PAGES], 'readwrite');
    const [tapes, pages] = [INFO, PAGES].map((name) => transaction.objectStore(name));
    // Another tab may have adopted meanwhile.
    const mayAdopt = pages.count(MAY_ADOPT);
    mayAdopt.onsuccess = (): void => {
      if (!mayAdopt.result) return;
      for (const copy of copies) put(tapes, pages, copy);
      pages.delete(MAY_ADOPT);
    };
    await this.finish(transaction);
  }

  private static async copiesOf(name: string): Promise<TapeWrite[]> {
    if (!(await indexedDB.databases()).some((database) => database.name === name)) return [];
    const source = await TapeDatabase.open(name);
    const copyOf = async (info: TapeInfo): Promise<TapeWrite[]> => {
      const blob = await source.read(info.id);
      return blob ? [{ info, page: 0, bytes: new Uint8Array(await blob.arrayBuffer()) }] : [];
    };
    try {
      return (await Promise.all((await source.list()).map(copyOf))).flat();
    } finally {
      source.close();
    }
  }

  close(): void {
    this.isClosed = true;
    this.database.close();
  }

  /** Newest first. */
  async list(): Promise<TapeInfo[]> {
    const tapes = await resultOf(
      this.database.transaction(INFO).objectStore(INFO).getAll() as IDBRequest<TapeInfo[]>,
    );
    return tapes.sort((a, b) => b.createdAt - a.createdAt);
  }

  /** Undefined if there is no such tape. A page that is not full is the last that counts. */
  async read(id: string): Promise<Blob | undefined> {
    const store = this.database.transaction(PAGES).objectStore(PAGES);
    const [pages, keys] = await Promise.all([
      resultOf(store.getAll(pagesOf(id)) as IDBRequest<Bytes[]>),
      resultOf(store.getAllKeys(pagesOf(id))),
    ]);
    const isAfterGap = (index: number): boolean =>
      (keys[index] as [string, number])[1] !== index ||
      (index > 0 && pages[index - 1].length < PAGE_BYTES);
    const gap = pages.findIndex((_, index) => isAfterGap(index));
    return pages.length > 0 ? new Blob(gap < 0 ? pages : pages.slice(0, gap)) : undefined;
  }

  /** Makes the writes of one tape, all or none. Resolves to whether the tape was there before. */
  async write(writes: readonly TapeWrite[]): Promise<boolean> {
    if (this.isCleanupNext) this.change(() => undefined).catch(() => undefined);
    const found = await this.change((tapes, pages) => {
      const request = tapes.getKey(writes[0].info.id);
      for (const write of writes) put(tapes, pages, write);
      return request;
    });
    return found.result !== undefined;
  }

  delete(id: string): Promise<void> {
    return this.change((tapes, pages) => {
      tapes.delete(id);
      pages.delete(pagesOf(id));
    });
  }

  private async change<T>(work: (tapes: IDBObjectStore, pages: IDBObjectStore) => T): Promise<T> {
    const transaction = this.database.transaction([INFO, PAGES], 'readwrite', {
      durability: 'relaxed',
    });
    this.isCleanupNext = false;
    let result: T;
    try {
      result = work(transaction.objectStore(INFO), transaction.objectStore(PAGES));
    } catch (error) {
      // Or the requests so far would be committed.
      transaction.abort();
      throw error;
    }
    // Without this the browser would wait for the page to run again, which a hung game never does.
    transaction.commit();
    await this.finish(transaction);
    return result;
  }

  private async finish(transaction: IDBTransaction): Promise<void> {
    try {
      await endOf(transaction);
    } catch (error) {
      if (isQuotaError(error)) this.isCleanupNext = true;
      throw error;
    }
  }
}
