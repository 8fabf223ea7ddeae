import { applyOptions, type OptionsByAction } from '../core/bindings/action-options.js';
import { inputMap, type InputMap } from '../core/bindings/input-map.js';
import { check, checkCalled } from '../core/support/check.js';
import type { Result } from '../core/support/result.js';
import type { HostOptions } from './host-options.js';
import type { StateStatus, StateUpdate } from './input-host.js';
import type { PadSettings } from './pad-settings.js';
import type { BindingsStore } from './settings/bindings-store.js';
import { mayReset } from './settings/store.js';

/** One player's settings for one input state. */
interface Entry {
  readonly name: string;
  readonly player: number;
  readonly defaults: InputMap;
  readonly store: BindingsStore | undefined;
  /** Undefined while a player has the shared map and options. */
  map?: InputMap;
  options?: OptionsByAction;
  unwatch?: () => void;
}

export interface SettingsListener {
  /** While it returns false, an update does nothing. */
  canUpdate(state: string, player: number): boolean;
  changed(state: string, player: number): void;
}

/**
 * The bindings and options of a controller or a `pipeHost`, for each input state and each player.
 * Player 0 has the shared ones, which the others start from. Each has its own key in the `store`,
 * and follows what other tabs save there.
 */
export class HostSettings {
  readonly pads: PadSettings | undefined;
  /** By state, and then by player. */
  private readonly entries = new Map<string, Entry[]>();
  private readonly warn: (message: string) => void;

  constructor(
    private readonly options: HostOptions,
    private readonly maxPlayers: number,
    private readonly listener: SettingsListener,
  ) {
    const { pads, onWarning = console.warn } = options;
    checkCalled('pads', 'padSettings', pads);
    pads?.inherit?.(options);
    this.pads = pads && 'setLayout' in pads ? (pads as PadSettings) : undefined;
    this.warn = onWarning;
  }

  open(name: string, defaults: InputMap): void {
    if (this.options.store && this.maxPlayers > 0) this.checkKeyIsFree(name);
    const entries = [this.entryOf(name, 0, defaults)];
    for (let player = 1; player <= this.maxPlayers; player++)
      entries.push(this.entryOf(name, player, entries[0].map!));
    this.entries.set(name, entries);
  }

  close(name: string): void {
    for (const { unwatch } of this.entries.get(name) ?? []) unwatch?.();
    this.entries.delete(name);
  }

  dispose(): void {
    for (const { unwatch } of [...this.entries.values()].flat()) unwatch?.();
  }

  /** Whether the player has a map or options of their own. */
  hasOwn(name: string, player: number): boolean {
    return !!this.entries.get(name)![player].map;
  }

  of(name: string, player = 0): Pick<StateStatus, 'map' | 'defaults' | 'options' | 'update'> {
    const entries = this.entries.get(name)!;
    const entry = entries[player];
    const currentMap = (): InputMap => entry.map ?? entries[0].map!;
    return {
      map: currentMap(),
      defaults: entry.defaults,
      options: entry.options,
      update: (change) =>
        this.update(entry, change.map ? inputMap(change.map) : currentMap(), change),
    };
  }

  /** The map with the options applied, and the actions that are set to toggle. */
  applied(name: string, player = 0): { map: InputMap; toggles?: string[] } {
    const { map, options } = this.of(name, this.hasOwn(name, player) ? player : 0);
    if (!options) return { map };
    const toggles = Object.keys(map).filter((action) => options[action]?.toggle);
    return { map: applyOptions(map, options), ...(toggles.length > 0 && { toggles }) };
  }

  private update(
    entry: Entry,
    map: InputMap,
    { options = entry.options, overwrite }: StateUpdate,
  ): Result<void> | undefined {
    const { store } = entry;
    // Bad options throw here, before anything has changed.
    if (options) applyOptions(map, options);
    if (!this.listener.canUpdate(entry.name, entry.player)) return undefined;
    Object.assign(entry, { map, options });
    this.announce(entry);
    const saved = store?.save(map, {
      overwrite: overwrite === 'damaged' ? mayReset(store) : overwrite,
      ...(options && { options }),
    });
    if (saved?._tag === 'Left') this.warn(saved.left.message);
    return saved;
  }

  private announce(entry: Entry): void {
    const { name, player } = entry;
    if (this.entries.get(name)?.includes(entry)) this.listener.changed(name, player);
  }

  private entryOf(name: string, player: number, defaults: InputMap): Entry {
    const { game, adopt, renamed } = this.options;
    const store = this.options.store?.(defaults, {
      key: `marblepad-bindings-${name}${player ? `-player${player}` : ''}`,
      ...(game !== undefined && { game, adopt }),
      ...(renamed && { renamed }),
    });
    const entry: Entry = { name, player, defaults, store, map: defaults };
    entry.unwatch = store?.watch?.(() => {
      if (this.load(entry)) this.announce(entry);
    });
    this.load(entry);
    const isUnchanged = !entry.options && JSON.stringify(entry.map) === JSON.stringify(defaults);
    if (player && isUnchanged) entry.map = undefined;
    return entry;
  }

  /** Returns whether there was anything to load. */
  private load(entry: Entry): boolean {
    const loaded = entry.store?.load();
    if (loaded?._tag === 'Left') this.warn(loaded.left.message);
    if (loaded?._tag !== 'Right') return false;
    const { map, options, warnings } = loaded.right;
    warnings.forEach((warning) => this.warn(warning));
    Object.assign(entry, { map, options });
    return true;
  }

  /** The state `'menu-player2'` would have the key of player 2's `'menu'`. */
  private checkKeyIsFree(name: string): void {
    const isSeatOf = (long: string, short: string): boolean =>
      long.startsWith(short) && /^-player\d+$/.test(long.slice(short.length));
    const other = [...this.entries.keys()].find(
      (known) => isSeatOf(name, known) || isSeatOf(known, name),
    );
    const rule = `more than "-player" and a number away from "${other}", or their saves would mix`;
    check(other === undefined, "A state's name", rule, name);
  }
}
