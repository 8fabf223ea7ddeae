import type { OptionsByAction } from '../../core/bindings/action-options.js';
import { toInputMap, type InputMap, type InputMapLike } from '../../core/bindings/input-map.js';
import { changesBetween, isSameList, withChanges } from '../../core/rebinding/binding-changes.js';
import { type Result, success } from '../../core/support/result.js';
import type { SavedPreferences } from '../input-host.js';
import {
  BINDINGS_FORMAT,
  loadedOf,
  readBindings,
  writeBindings,
  type BindingsFile,
  type LoadBindingsOptions,
  type LoadedBindings,
} from './bindings-file.js';
import { createStore, type Store, type StoreOptions } from './store.js';

export interface BindingsStore<A extends string = string> extends Store<
  InputMap<A>,
  LoadedBindings<A>
> {
  /** Without `options`, those that are saved stay. So does what another tab has changed since `load`. */
  save(
    map: InputMapLike<A>,
    how?: {
      readonly overwrite?: boolean;
      readonly options?: OptionsByAction<A>;
      /** Only the entries that change. */
      readonly preferences?: SavedPreferences;
    },
  ): Result<void>;
}

interface Settings {
  readonly map: InputMap;
  readonly options?: OptionsByAction;
  readonly preferences?: SavedPreferences;
}

/** What is stored now, with whatever has been changed here since `base`. */
function merged(base: Settings, ours: Settings, theirs: Settings): Settings {
  const map = Object.entries(ours.map).map(([action, bindings]) => {
    const [before, stored] = [base.map[action], theirs.map[action]];
    const changes =
      Object.hasOwn(base.map, action) &&
      !isSameList(before, stored) &&
      changesBetween(before, bindings);
    return [action, changes ? withChanges(stored, changes) : bindings] as const;
  });
  const options = Object.keys(ours.map).map((action) => {
    const [before, now, stored] = [base, ours, theirs].map(
      (settings) => new Map(Object.entries(settings.options?.[action] ?? {})),
    );
    for (const name of [...before.keys(), ...now.keys()])
      if (before.get(name) !== now.get(name)) stored.set(name, now.get(name));
    return [action, Object.fromEntries(stored)] as const;
  });
  return { ...ours, map: Object.fromEntries(map), options: Object.fromEntries(options) };
}

/** Keeps the player's bindings and options under `key`, by default `'marblepad-bindings'`. It throws without a `game`. */
export function bindingsStore<A extends string>(
  defaultMap: InputMapLike<A>,
  { renamed, ...storeOptions }: StoreOptions & LoadBindingsOptions = {},
): BindingsStore<A> {
  const defaults = toInputMap(defaultMap, 'bindingsStore');
  const store = createStore<Settings, BindingsFile<A>>('bindingsStore', storeOptions, {
    key: BINDINGS_FORMAT,
    empty: () => ({ map: defaults, warnings: [], unused: {} }),
    read: (text) => readBindings(text, defaults, { renamed }),
    write: ({ map, options, preferences }, stored) =>
      writeBindings(map, defaults, options ?? stored?.options ?? {}, {
        ...stored?.unused,
        ...(preferences && { preferences: { ...stored?.unused.preferences, ...preferences } }),
      }),
    merge: merged,
  });
  /** As last loaded or saved. */
  let lastOptions: OptionsByAction<A> | undefined;

  return {
    watch: store.watch,
    load(): Result<LoadedBindings<A>> {
      const file = store.load();
      if (file._tag === 'Left') return file;
      lastOptions = file.right.options;
      return success(loadedOf(file.right));
    },
    save(given, { overwrite, options = lastOptions, preferences } = {}): Result<void> {
      const map = toInputMap(given, 'save');
      const result = store.save({ map, options, preferences }, { overwrite });
      if (result._tag === 'Right') lastOptions = options;
      return result;
    },
  };
}
