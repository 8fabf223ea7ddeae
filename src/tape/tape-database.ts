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

const resultOf = <T>(request: IDBRequest<T>): Promise<T> =>
  new Promise((resolve, reject) => {
    request.onsuccess = (): void => resolve(request.result);
    request.onerror = (): void => reject(request.error ?? new Error('IndexedDB refused.'));
  });

const pagesOf = (id: string): IDBKeyRange => IDBKeyRange.bound([id, 0], [id, Infinity]);

function put(
  tapes: IDBObjectStore,
  pages: IDBObjectStore,
  info: TapeInfo,
  firstPage: number,
  bytes: Bytes,
): void {
  for (let at = 0; at < bytes.length; at += PAGE_BYTES) {
    pages.put(bytes.slice(at, at + PAGE_BYTES), [info.id, firstPage + at / PAGE_BYTES]);
  }
  tapes.put(info);
}

/** The tapes in one IndexedDB database. */
export class TapeDatabase {
  /** The browser closes a database when its site's data is cleared. */
  isClosed = false;

  private constructor(private readonly database: IDBDatabase) {
    database.onclose = database.onversionchange = (): void => this.close();
  }

  /** If the database is new, it starts with copies of the tapes in the one named `source`. */
  static async open(name: string, source?: string): Promise<TapeDatabase> {
    const copy = source === undefined ? undefined : await TapeDatabase.copyOf(source, name);
    const request = indexedDB.open(name, VERSION);
    request.onupgradeneeded = (): void => {
      const tapes = request.result.createObjectStore(INFO, { keyPath: 'id' });
      const pages = request.result.createObjectStore(PAGES);
      for (const { info, bytes } of copy ?? []) put(tapes, pages, info, 0, bytes);
    };
    return new TapeDatabase(await resultOf(request));
  }

  private static async copyOf(
    source: string,
    name: string,
  ): Promise<{ info: TapeInfo; bytes: Bytes }[]> {
    const names = (await indexedDB.databases()).map((database) => database.name);
    if (names.includes(name) || !names.includes(source)) return [];
    const old = await TapeDatabase.open(source);
    const withBytes = async (info: TapeInfo): Promise<{ info: TapeInfo; bytes: Bytes }> => ({
      info,
      bytes: new Uint8Array((await (await old.read(info.id))?.arrayBuffer()) ?? []),
    });
    return Promise.all((await old.list()).map(withBytes)).finally(() => old.close());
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

  write(info: TapeInfo, firstPage: number, bytes: Bytes): Promise<void> {
    return this.change((tapes, pages) => put(tapes, pages, info, firstPage, bytes));
  }

  delete(id: string): Promise<void> {
    return this.change((tapes, pages) => {
      tapes.delete(id);
      pages.delete(pagesOf(id));
    });
  }

  private change(work: (tapes: IDBObjectStore, pages: IDBObjectStore) => void): Promise<void> {
    return new Promise((resolve, reject) => {
      const transaction = this.database.transaction([INFO, PAGES], 'readwrite', {
        durability: 'relaxed',
      });
      transaction.oncomplete = (): void => resolve();
      transaction.onabort = (): void =>
        reject(transaction.error ?? new Error('IndexedDB gave up.'));
      work(transaction.objectStore(INFO), transaction.objectStore(PAGES));
      // Without this the browser would wait for the page to run again, which a hung game never does.
      transaction.commit();
    });
  }
}
