import { attempt } from '../core/support/attempt.js';
import type { GameName } from '../core/support/game-name.js';
import { DataError, messageOf, orThrow, type Result } from '../core/support/result.js';

/** `localStorage`, or `fileStorage(folder)` from `marblepad/node`. */
export interface TextStorage {
  getItem(key: string): string | null;
  setItem(key: string, text: string): void;
}

export interface StoreOptions extends GameName {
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
  /** Calls `onChange` when another tab has saved. It returns a function that ends this. */
  watch?(onChange: () => void): () => void;
}

/** `write` also gets the save that it replaces, if that can be read. */
export function createStore<Saved, Loaded>(
  { storage, key: usualKey, game, adopt }: StoreOptions & { readonly key: string },
  read: (text: string | null) => Result<Loaded>,
  write: (value: Saved, old: Loaded | undefined, overwrite: boolean) => string,
): Required<Store<Saved, Loaded>> {
  const key = game ? `${game}:${usualKey}` : usualKey;
  const textIn = (texts: TextStorage): string | null =>
    texts.getItem(key) ?? (adopt ? texts.getItem(usualKey) : null);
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
    load: () => using((texts) => orThrow(read(textIn(texts)))),
    save: (value, { overwrite = false } = {}) =>
      using((texts) => {
        const old = attempt(() => orThrow(read(textIn(texts))));
        if (old._tag === 'Left' && !overwrite) {
          const message = `Not saved, because that would replace a save that cannot be read (${old.left.message}) Pass overwrite to replace it.`;
          throw new DataError(old.left.fault, message);
        }
        texts.setItem(key, write(value, old._tag === 'Right' ? old.right : undefined, overwrite));
      }),
    watch(onChange): () => void {
      const listener = (event: StorageEvent): void =>
        void ((event.key ?? key) === key && onChange());
      globalThis.addEventListener?.('storage', listener);
      return () => globalThis.removeEventListener?.('storage', listener);
    },
  };
}
