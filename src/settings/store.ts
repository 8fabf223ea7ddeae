import { attempt } from '../core/support/attempt.js';
import { DataError, messageOf, orThrow, type Result } from '../core/support/result.js';

/** `localStorage`, or `fileStorage(folder)` from `marblepad/node`. */
export interface TextStorage {
  getItem(key: string): string | null;
  setItem(key: string, text: string): void;
}

export interface StoreOptions {
  /** Default: `localStorage`. */
  readonly storage?: TextStorage;
  readonly key?: string;
}

/** One saved setting. */
export interface Store<Saved, Loaded = Saved> {
  /** The defaults, if nothing is saved. */
  load(): Result<Loaded>;
  /** Refuses to replace a save that cannot be read, unless `overwrite` is set. */
  save(value: Saved, options?: { readonly overwrite?: boolean }): Result<void>;
}

export function createStore<Saved, Loaded>(
  { storage, key }: StoreOptions & { readonly key: string },
  read: (text: string | null) => Result<Loaded>,
  write: (value: Saved) => string,
): Store<Saved, Loaded> {
  function using<T>(work: (storage: TextStorage) => T): Result<T> {
    return attempt(() => {
      try {
        // Even reading `localStorage` throws where the player has blocked it.
        return work(storage ?? localStorage);
      } catch (error) {
        const { fault = 'storage', line } = error instanceof DataError ? error : {};
        const named = new DataError(fault, `${key}: ${messageOf(error)}`);
        throw line ? Object.assign(named, { line }) : named;
      }
    });
  }
  return {
    load: () => using((texts) => orThrow(read(texts.getItem(key)))),
    save: (value, { overwrite = false } = {}) =>
      using((texts) => {
        const replaced = overwrite ? null : texts.getItem(key);
        const old = read(replaced);
        if (old._tag === 'Left') {
          const message = `Not saved, because that would replace a save that cannot be read (${old.left.message}) Pass overwrite to replace it.`;
          throw new DataError(old.left.fault, message);
        }
        texts.setItem(key, write(value));
      }),
  };
}
