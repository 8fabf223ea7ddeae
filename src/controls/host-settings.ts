import { applyOptions, type OptionsByAction } from '../core/bindings/action-options.js';
import { inputMap, type InputMap } from '../core/bindings/input-map.js';
import { checkCalled } from '../core/support/check.js';
import type { Fault, Result } from '../core/support/result.js';
import type { HostOptions } from './host-options.js';
import type { SavedPreferences, StateSettings, StateUpdate } from './input-host.js';
import type { PadSettings } from './pad-settings.js';
import type { BindingsStore } from './settings/bindings-store.js';
import { mayReset } from './settings/store.js';

/** What one key of the `store` holds. */
export interface Entry {
  readonly defaults: InputMap;
  readonly store: BindingsStore | undefined;
  map: InputMap;
  options?: OptionsByAction;
  preferences?: SavedPreferences;
  fault?: Fault;
  unwatch?: () => void;
}

export type EntryUpdate = StateUpdate & { readonly map?: InputMap };

export interface SettingsListener {
  /** While it returns false, an update does nothing. */
  canUpdate(state: string, player: number): boolean;
  /** Player 0 is everyone. */
  changed(state: string, player: number): void;
}

/** A map with the options applied, and the actions that are set to toggle. */
export function withOptions(
  map: InputMap,
  options: OptionsByAction | undefined,
): { map: InputMap; toggles?: string[] } {
  if (!options) return { map };
  const toggles = Object.keys(map).filter((action) => options[action]?.toggle);
  return { map: applyOptions(map, options), ...(toggles.length > 0 && { toggles }) };
}

/**
 * The bindings and options of a controller or a `pipeHost`. Each input state has its own key in the
 * `store`, and follows what other tabs save there. `PlayerSettings` adds those of several players.
 */
export class HostSettings {
  readonly pads: PadSettings | undefined;
  /** By state. The first entry is what everyone starts from. */
  protected readonly entries = new Map<string, Entry[]>();
  protected readonly warn: (message: string) => void;

  constructor(
    private readonly options: HostOptions,
    protected readonly listener: SettingsListener,
  ) {
    const { pads, onWarning = console.warn } = options;
    checkCalled('pads', 'padSettings', pads);
    pads?.inherit?.(options);
    this.pads = pads && 'setLayout' in pads ? (pads as PadSettings) : undefined;
    this.warn = onWarning;
  }

  open(name: string, defaults: InputMap): void {
    this.entries.set(name, [this.entryOf(name, defaults)]);
  }

  close(name: string): void {
    for (const { unwatch } of this.entries.get(name) ?? []) unwatch?.();
    this.entries.delete(name);
  }

  dispose(): void {
    for (const { unwatch } of [...this.entries.values()].flat()) unwatch?.();
  }

  /** The players whose bindings or options differ from everyone's. */
  playersWithOwn?(name: string): number[];

  of(name: string, player?: number): StateSettings;
  of(name: string): StateSettings {
    const [entry] = this.entries.get(name)!;
    const update: StateSettings['update'] = (change) =>
      this.update(name, 0, entry, { ...change, map: change.map && inputMap(change.map) });
    const { map, defaults, options, preferences, fault } = entry;
    return { map, defaults, options, preferences, fault, update };
  }

  /** What a player's pipeline binds. */
  applied(name: string, player?: number): ReturnType<typeof withOptions> {
    const { map, options } = this.of(name, player);
    return withOptions(map, options);
  }

  protected update(
    name: string,
    player: number,
    entry: Entry,
    change: EntryUpdate,
  ): Result<void> | undefined {
    // Bad options throw here, before anything has changed.
    withOptions(change.map ?? entry.map, change.options);
    if (!this.listener.canUpdate(name, player)) return undefined;
    const saved = this.save(entry, change);
    this.announce(name, player, entry);
    return saved;
  }

  protected save(entry: Entry, change: EntryUpdate): Result<void> | undefined {
    const { store } = entry;
    const { map = entry.map, options = entry.options, preferences, overwrite } = change;
    Object.assign(entry, { map, options });
    if (preferences) entry.preferences = { ...entry.preferences, ...preferences };
    const saved = store?.save(map, {
      overwrite: overwrite === 'damaged' ? mayReset(store) : overwrite,
      options,
      preferences,
    });
    if (saved?._tag === 'Left') this.warn(saved.left.message);
    else entry.fault = undefined;
    return saved;
  }

  protected announce(name: string, player: number, entry: Entry): void {
    if (this.entries.get(name)?.includes(entry)) this.listener.changed(name, player);
  }

  protected entryOf(name: string, defaults: InputMap, suffix = '', player = 0): Entry {
    const { game, adopt, renamed } = this.options;
    const store = this.options.store?.(defaults, {
      key: `marblepad-bindings-${name}${suffix}`,
      ...(game !== undefined && { game, adopt }),
      ...(renamed && { renamed }),
    });
    const entry: Entry = { defaults, store, map: defaults };
    entry.unwatch = store?.watch?.(() => {
      if (this.load(entry)) this.announce(name, player, entry);
    });
    this.load(entry);
    return entry;
  }

  /** Returns whether there was anything to load. */
  private load(entry: Entry): boolean {
    const loaded = entry.store?.load();
    if (loaded?._tag === 'Left') {
      entry.fault = loaded.left.fault;
      this.warn(loaded.left.message);
    }
    if (loaded?._tag !== 'Right') return false;
    const { map, options, preferences, warnings } = loaded.right;
    warnings.forEach((warning) => this.warn(warning));
    Object.assign(entry, { map, options, preferences, fault: undefined });
    return true;
  }
}
