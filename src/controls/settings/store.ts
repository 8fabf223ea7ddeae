import { attempt } from '../../core/support/attempt.js';
import { checkNamed, type GameName, keyOfGame } from '../../core/support/game-name.js';
import { DataError, messageOf, orThrow, type Result } from '../../core/support/result.js';

/** `localStorage`, or `fileStorage(folder)` from `marblepad/node`. */
export interface TextStorage {
  getItem(key: string): string | null;
  setItem(key: string, text: string): void;
}

export interface StoreOptions extends GameName {
  /** Default: `localStorage`. Any but that and `sessionStorage` is the game's own, and needs no `game`. */
  readonly storage?: TextStorage;
  /** Without `game`, it must be one that no other game on the origin uses. */
  readonly key?: string;
}

/** One saved setting. */
export interface Store<Saved, Loaded = Saved> {
  /** The defaults, if nothing is saved. */
  load(): Result<Loaded>;
  /**
   * Keeps what another tab has changed since `load`, and refuses to replace a save that cannot be
   * read. With `overwrite` it replaces whatever is there.
   */
  save(value: Saved, options?: { readonly overwrite?: boolean }): Result<void>;
  /** Calls `onChange` when another tab has saved, even while this page was frozen. It returns a function that ends this. */
  watch?(onChange: () => void): () => void;
}

/** How one kind of setting is read, written and merged. */
export interface SettingFormat<Saved, Loaded extends Saved> {
  /** The default key. */
  readonly key: string;
  /** What is loaded where nothing is saved. */
  empty(): Loaded;
  /** Throws a `DataError`. */
  read(text: string): Loaded;
  /** `stored` is the save that it replaces, if that can be read. */
  write(value: Saved, stored: Loaded | undefined): string;
  /** What is `stored` now, with the changes that lead from `base` to `ours`. */
  merge(base: Saved, ours: Saved, stored: Loaded): Saved;
}

/** Whether other games on the origin have this storage too. */
export const isShared = (storage: TextStorage | undefined): boolean =>
  !storage || (typeof Storage === 'function' && storage instanceof Storage);

/** A reset may replace a damaged save, but not one that a newer release of the game still needs. */
export function mayReset(store: Pick<Store<never, unknown>, 'load'>): boolean {
  const loaded = store.load();
  return loaded._tag === 'Right' || loaded.left.fault !== 'too-new';
}

const EVENTS = ['storage', 'pageshow'];

const copyOf = <T>(value: T): T => JSON.parse(JSON.stringify(value)) as T;

/** `place` is the function that the user called, for errors. */
export function createStore<Saved, Loaded extends Saved>(
  place: string,
  options: StoreOptions,
  format: SettingFormat<Saved, Loaded>,
): Required<Store<Saved, Loaded>> {
  const { storage, key: unnamedKey = format.key, game, adopt } = options;
  if (isShared(storage)) checkNamed(place, game, unnamedKey);
  const key = keyOfGame(place, game, unnamedKey);
  /** What this store's user last loaded or saved. */
  let base: Saved | undefined;
  /** The last stored text that its user has all of. */
  let seen: string | null | undefined;
  const watchers = new Set<() => void>();

  function using<T>(work: (texts: TextStorage) => T, name = key): Result<T> {
    return attempt(() => {
      try {
        // Even reading `localStorage` throws where the player has blocked it.
        return work(storage ?? localStorage);
      } catch (error) {
        const { fault = 'storage', line } = error instanceof DataError ? error : {};
        const named = new DataError(fault, `${name}: ${messageOf(error)}`);
        throw line ? Object.assign(named, { line }) : named;
      }
    });
  }
  const parse = (text: string | null): Loaded =>
    text === null ? format.empty() : format.read(text);
  const textNow = (): Result<string | null> => using((texts) => texts.getItem(key));

  /**
   * Copies the unnamed save to this game's key. With none to copy it stores an empty one, or a
   * later visit would adopt what another game has saved meanwhile.
   */
  function adoptUnnamed(texts: TextStorage): string {
    const text = texts.getItem(unnamedKey) ?? format.write(format.empty(), undefined);
    format.read(text);
    // In full storage the copy fails, and the next load or save tries again.
    using(() => texts.setItem(key, text));
    return text;
  }
  const shouldAdopt = (text: string | null): boolean => text === null && !!adopt && !!game;

  function load(): Loaded {
    seen = orThrow(textNow());
    const text = shouldAdopt(seen) ? orThrow(using(adoptUnnamed, unnamedKey)) : seen;
    if (text !== seen) seen = orThrow(textNow());
    const loaded = orThrow(using(() => parse(text)));
    base = copyOf(loaded);
    return loaded;
  }

  function save(texts: TextStorage, value: Saved, overwrite: boolean): void {
    let before: string | null | undefined;
    const old = attempt(() => {
      before = texts.getItem(key);
      // An unnamed save that cannot be read is not in the way, since it is never replaced.
      const copy = shouldAdopt(before) ? using(adoptUnnamed) : undefined;
      return parse(copy?._tag === 'Right' ? copy.right : before);
    });
    if (old._tag === 'Left' && !overwrite) {
      const message = `Not saved, because that would replace a save that cannot be read (${old.left.message}) Pass overwrite to replace it.`;
      throw new DataError(old.left.fault, message);
    }
    const stored = old._tag === 'Right' ? old.right : undefined;
    const merged = base && stored && !overwrite ? format.merge(base, value, stored) : value;
    const text = format.write(merged, stored);
    const reread = attempt(() => format.read(text));
    if (reread._tag === 'Left') {
      const message = `Not saved, because it could not be loaded again (${reread.left.message})`;
      throw new DataError(reread.left.fault, message);
    }
    texts.setItem(key, text);
    base = copyOf(value);
    if (merged === value || before === seen) seen = text;
  }

  function isStale(): boolean {
    const now = textNow();
    return seen !== undefined && now._tag === 'Right' && now.right !== seen;
  }

  /** A page in the back/forward cache gets no `storage` events, so it looks when it is shown again. */
  function onEvent(event: Event): void {
    const { storageArea, key: changedKey } = event as StorageEvent;
    // A storage of the game's own may be a wrapper around `localStorage`.
    const area = using((texts) => (isShared(texts) ? texts : globalThis.localStorage));
    const isOurs =
      (changedKey ?? key) === key &&
      (!storageArea || (area._tag === 'Right' && storageArea === area.right));
    if (event.type === 'storage' ? isOurs : isStale()) for (const tell of [...watchers]) tell();
  }

  return {
    load: () => attempt(load),
    save: (value, { overwrite = false } = {}) => using((texts) => save(texts, value, overwrite)),
    watch(onChange): () => void {
      const tell = (): void => onChange();
      watchers.add(tell);
      for (const type of EVENTS) globalThis.addEventListener?.(type, onEvent);
      if (isStale()) tell();
      return () => {
        watchers.delete(tell);
        if (watchers.size > 0) return;
        for (const type of EVENTS) globalThis.removeEventListener?.(type, onEvent);
      };
    },
  };
}
