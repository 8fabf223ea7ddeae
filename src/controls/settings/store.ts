import { attempt } from '../../core/support/attempt.js';
import { checkNamed, type GameName, keyOfGame } from '../../core/support/game-name.js';
import { DataError, messageOf, reworded, type Result } from '../../core/support/result.js';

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

const wouldReplace = (cause: string): string =>
  `Not saved, because that would replace a save that cannot be read (${cause}) Pass overwrite to replace it.`;
const wouldNotLoad = (cause: string): string =>
  `Not saved, because it could not be loaded again (${cause})`;

/** Prefixes any error with the storage key. One that is not a `DataError` came from the storage itself. */
function withKeyInErrors<T>(key: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    const { fault = 'storage', line } = error instanceof DataError ? error : {};
    throw Object.assign(new DataError(fault, `${key}: ${messageOf(error)}`), line && { line });
  }
}

function ignoringErrors<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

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
  /** The last stored text that is fully reflected in `base`. */
  let syncedText: string | null | undefined;
  const watchers = new Set<() => void>();

  // Even reading `localStorage` throws where the player has blocked it.
  const area = (): TextStorage => storage ?? localStorage;
  const storedText = (): string | null => area().getItem(key);
  const parse = (text: string | null): Loaded =>
    text === null ? format.empty() : format.read(text);

  /**
   * Copies the unnamed save to this game's key. With none to copy it stores an empty one, or a
   * later visit would adopt what another game has saved meanwhile.
   */
  function adoptUnnamed(): string {
    const text = area().getItem(unnamedKey) ?? format.write(format.empty(), undefined);
    format.read(text);
    // In full storage the copy fails, and the next load or save tries again.
    ignoringErrors(() => area().setItem(key, text));
    return text;
  }
  const shouldAdopt = (text: string | null): boolean => text === null && !!adopt && !!game;

  function load(): Loaded {
    syncedText = withKeyInErrors(key, storedText);
    const text = shouldAdopt(syncedText) ? withKeyInErrors(unnamedKey, adoptUnnamed) : syncedText;
    if (text !== syncedText) syncedText = withKeyInErrors(key, storedText);
    const loaded = withKeyInErrors(key, () => parse(text));
    base = copyOf(loaded);
    return loaded;
  }

  function save(value: Saved, overwrite = false): void {
    let before: string | null | undefined;
    let stored: Loaded | undefined;
    try {
      before = storedText();
      // An unnamed save that cannot be read is not in the way, since it is never replaced.
      stored = parse(shouldAdopt(before) ? (ignoringErrors(adoptUnnamed) ?? null) : before);
    } catch (error) {
      if (!overwrite || !(error instanceof DataError)) throw reworded(error, wouldReplace);
    }
    const merged = base && stored && !overwrite ? format.merge(base, value, stored) : value;
    const text = format.write(merged, stored);
    try {
      format.read(text);
    } catch (error) {
      throw reworded(error, wouldNotLoad);
    }
    area().setItem(key, text);
    base = copyOf(value);
    if (merged === value || before === syncedText) syncedText = text;
  }

  const isStale = (): boolean =>
    syncedText !== undefined && !!ignoringErrors(() => storedText() !== syncedText);

  /** A page in the back/forward cache gets no `storage` events, so it checks when it is shown again. */
  function onEvent(event: Event): void {
    const { storageArea, key: changedKey } = event as StorageEvent;
    // A storage of the game's own may be a wrapper around `localStorage`.
    const ourArea = ignoringErrors(() => (isShared(storage) ? area() : localStorage));
    const isOurs = (changedKey ?? key) === key && (!storageArea || storageArea === ourArea);
    if (event.type === 'storage' ? isOurs : isStale()) for (const notify of [...watchers]) notify();
  }

  function watch(onChange: () => void): () => void {
    const notify = (): void => onChange();
    watchers.add(notify);
    for (const type of EVENTS) globalThis.addEventListener?.(type, onEvent);
    if (isStale()) notify();
    return () => {
      watchers.delete(notify);
      if (watchers.size > 0) return;
      for (const type of EVENTS) globalThis.removeEventListener?.(type, onEvent);
    };
  }

  return {
    load: () => attempt(load),
    save: (value, how) => attempt(() => withKeyInErrors(key, () => save(value, how?.overwrite))),
    watch,
  };
}
