import type { Binding } from '../core/bindings/bindings.js';
import { inputMap, type InputMap } from '../core/bindings/input-map.js';
import { bindingsOverlap } from '../core/bindings/overlap.js';
import { displayName } from '../core/controls/display-name.js';
import { GAME } from '../core/layers/input-states.js';
import { hasKey, listOf, mapLists, narrowed, spliced } from '../core/players/key-bindings.js';
import { withKeys } from '../core/players/key-bindings.js';
import { shareOfPlayer } from '../core/players/key-owners.js';
import { KeyboardSplit } from '../core/players/keyboard-split.js';
import { keysOfOldSaves } from '../core/players/keys-of-old-saves.js';
import type { KeyboardSeats, PlayerOptions, Seat } from '../core/players/seats.js';
import { compact, isSameBinding } from '../core/rebinding/map-edits.js';
import { check } from '../core/support/check.js';
import { quote, type Result } from '../core/support/result.js';
import { isSameJson } from '../core/support/same-json.js';
import type { HostOptions } from './host-options.js';
import { type Entry, type EntryUpdate, HostSettings } from './host-settings.js';
import { type SettingsListener, withOptions } from './host-settings.js';
import type { StateSettings, StateUpdate } from './input-host.js';

const hasOwn = ({ map, defaults, options = {} }: Entry): boolean =>
  !isSameJson(map, defaults) || Object.keys(options).length > 0;

const includes = (map: InputMap, action: string, binding: Binding): boolean =>
  listOf(map, action).some((other) => isSameBinding(other, binding));

/** Everyone's map shows what the shares have changed. Where an edit of it leaves the keys alone, the shared ones are kept. */
const withoutSharesKeys = (given: InputMap, shown: InputMap, shared: InputMap): InputMap =>
  mapLists(given, (bindings, action) => {
    const [before, own] = [shown, shared].map((map) => listOf(map, action).filter(hasKey));
    return isSameJson(bindings.filter(hasKey), before) ? spliced(bindings, hasKey, own) : bindings;
  });

/** `old` with the other devices' bindings of `given`. It keeps the order, since a new one would be saved as a change. */
const withOldKeys = (given: InputMap, old: InputMap): InputMap =>
  mapLists(given, (bindings, action) => {
    const isOwn = (binding: Binding): boolean => !hasKey(binding);
    return spliced(listOf(old, action), isOwn, bindings.filter(isOwn));
  });

/**
 * The settings of several players. Each number has an entry, which follows the shared one until it
 * is changed. With `keyboardSeats`, the keys are in a further entry for each share, so that they
 * are the same whatever number their player gets.
 */
export class PlayerSettings extends HostSettings {
  /** Who sits where. It decides only which share a player's view and edits are of. */
  seats: () => readonly Seat[] = () => [];
  private readonly maxPlayers: number;
  private readonly keyboardSeats: KeyboardSeats;
  /** The entries that no longer follow the shared one. */
  private readonly detached = new WeakSet<Entry>();
  /** These two are cached until the next change. A snapshot tells a change by a map's identity. */
  private knownSplit: KeyboardSplit | undefined;
  private readonly views = new Map<string, Pick<StateSettings, 'map' | 'defaults'>>();

  constructor(
    private readonly hostOptions: HostOptions,
    private readonly players: PlayerOptions,
    listener: SettingsListener,
  ) {
    super(hostOptions, listener);
    this.maxPlayers = players.maxPlayers ?? 4;
    this.keyboardSeats = players.keyboardSeats ?? [];
  }

  /** Undefined without `keyboardSeats`. */
  get split(): KeyboardSplit | undefined {
    if (!this.players.keyboardSeats || this.knownSplit) return this.knownSplit;
    const states = [...this.entries].map(([name, all]) => {
      const own = this.sharesIn(all).map((entry) => (hasOwn(entry) ? entry.map : undefined));
      return [name, { shared: all[0].map, own }] as const;
    });
    return (this.knownSplit = new KeyboardSplit(this.players, new Map(states)));
  }

  override open(name: string, defaults: InputMap): void {
    if (this.hostOptions.store) this.checkKeyIsFree(name);
    super.open(name, defaults);
    const all = this.entries.get(name)!;
    const shared = all[0].map;
    const players = Array.from({ length: this.maxPlayers }, (_, at) =>
      this.entryOf(name, shared, `-player${at + 1}`, at + 1),
    );
    const shares = this.keyboardSeats.map((_, at) => {
      const keys = KeyboardSplit.defaultKeys(this.keyboardSeats, shared, at);
      return this.entryOf(name, keys, `-keys${at + 1}`);
    });
    if (shares.length > 0) this.moveOldKeys(shared, players, shares);
    all.push(...players, ...shares);
    this.forget();
  }

  override close(name: string): void {
    super.close(name);
    this.forget();
  }

  override playersWithOwn(name: string): number[] {
    const players = this.entries.get(name)!.slice(1, this.maxPlayers + 1);
    return players.flatMap((entry, at) => (this.isDetached(entry) ? at + 1 : []));
  }

  /** A player's map has the keys of their own share alone. */
  override of(name: string, player = 0): StateSettings {
    const all = this.entries.get(name)!;
    const share = player ? shareOfPlayer(this.keyboardSeats, this.seats(), player) : undefined;
    const key = JSON.stringify([name, player, share]);
    if (!this.views.has(key)) this.views.set(key, this.viewOf(name, player, share));
    const ownKeys = this.sharesIn(all)[share ?? -1] as Entry | undefined;
    return {
      ...this.views.get(key)!,
      options: this.inEffect(all, player).options,
      preferences: all[0].preferences,
      fault: all[player].fault ?? ownKeys?.fault,
      update: (change) => this.updateView(name, all, player, share, change),
    };
  }

  override applied(name: string, player = 0): ReturnType<typeof withOptions> {
    const { map, options } = this.inEffect(this.entries.get(name)!, player);
    return withOptions(this.split?.withAllKeys(name, map) ?? map, options);
  }

  protected override announce(name: string, player: number, entry: Entry): void {
    this.forget();
    super.announce(name, player, entry);
  }

  protected override save(entry: Entry, change: EntryUpdate): Result<void> | undefined {
    this.detached.add(entry);
    return super.save(entry, change);
  }

  private forget(): void {
    this.knownSplit = undefined;
    this.views.clear();
  }

  private sharesIn(all: readonly Entry[]): Entry[] {
    return all.slice(this.maxPlayers + 1);
  }

  private isDetached(entry: Entry): boolean {
    if (hasOwn(entry)) this.detached.add(entry);
    return this.detached.has(entry);
  }

  private inEffect(all: readonly Entry[], player: number): Entry {
    return this.isDetached(all[player]) ? all[player] : all[0];
  }

  private viewOf(
    name: string,
    player: number,
    share: number | undefined,
  ): Pick<StateSettings, 'map' | 'defaults'> {
    const { split } = this;
    const all = this.entries.get(name)!;
    const [{ map }, { defaults }] = [this.inEffect(all, player), all[player]];
    if (!split) return { map, defaults };
    if (!player) return { map: split.withAllKeys(name, map), defaults };
    const common = name === GAME && share !== undefined ? {} : split.commonKeys(name);
    const [keys, defaultKeys] =
      share === undefined
        ? [{}, {}]
        : [split.keysOf(name, share), this.sharesIn(all)[share].defaults];
    return { map: withKeys(map, keys, common), defaults: withKeys(defaults, defaultKeys, common) };
  }

  private updateView(
    name: string,
    all: readonly Entry[],
    player: number,
    share: number | undefined,
    change: StateUpdate,
  ): Result<void> | undefined {
    // Once the state is gone, its options are still saved.
    const split = this.entries.get(name) === all ? this.split : undefined;
    const current = this.inEffect(all, player);
    const given = change.map && inputMap(change.map);
    const { options = current.options, overwrite } = change;
    const saveOwn = (map: InputMap): Result<void> | undefined =>
      this.update(name, player, all[player], { ...change, map, options });
    if (!split || !given) return saveOwn(given ?? current.map);
    if (!player)
      return saveOwn(withoutSharesKeys(given, split.withAllKeys(name, current.map), current.map));

    const map = withOldKeys(given, current.map);
    const keys = this.keysToKeep(name, given, player, share);
    if (share === undefined || (!overwrite && isSameJson(keys, split.keysOf(name, share))))
      return saveOwn(map);
    const isOwnChanged = overwrite || !isSameJson([map, options], [current.map, current.options]);
    const ownSaved = isOwnChanged ? saveOwn(map) : undefined;
    // Every player's pipeline has every share's keys, so this changes everyone's.
    const keysSaved = this.update(name, 0, this.sharesIn(all)[share], { map: keys, overwrite });
    return ownSaved?._tag === 'Left' ? ownSaved : keysSaved;
  }

  /** The keys of a player's new map that their share can have. The map may have the others' keys too. */
  private keysToKeep(
    name: string,
    given: InputMap,
    player: number,
    share: number | undefined,
  ): InputMap {
    const split = this.split!;
    const [{ map: shared }] = this.entries.get(name)!;
    const [everyones, common] = [split.withAllKeys(name, shared), split.commonKeys(name)];
    const isFree = (key: string): boolean => share !== undefined && split.isFreeFor(share, key);
    const keep = (binding: Binding, action: string): Binding | undefined => {
      if (name !== GAME && includes(common, action, binding)) return undefined;
      const kept = narrowed(binding, isFree);
      if (kept === binding) return kept;
      const isOthers = [shared, everyones].some((map) => includes(map, action, binding));
      const listed = share !== undefined && this.sharesIn(this.entries.get(name)!)[share].defaults;
      if (isOthers && !(listed && kept && overlapsIn(listed, action, kept))) return undefined;
      if (!kept)
        this.warn(
          `${displayName(binding)} is not one of player ${player}'s keys, so ${quote(action)} does not get it.`,
        );
      return kept;
    };
    return mapLists(given, (all, action) =>
      compact(all.filter(hasKey).map((binding) => keep(binding, action))),
    );
  }

  private moveOldKeys(shared: InputMap, players: Entry[], shares: Entry[]): void {
    const old = players.filter(({ map }) => !isSameJson(withKeys(map, shared), map));
    if (old.length === 0) return;
    const mapsOf = (entries: Entry[]): InputMap[] => entries.map(({ map }) => map);
    const moved = keysOfOldSaves(this.keyboardSeats, shared, mapsOf(players), mapsOf(shares));
    const results = shares.map((entry, at) => this.save(entry, { map: moved[at] }));
    // The old saves stay until the new ones are safe.
    if (results.some((result) => result?._tag === 'Left')) return;
    for (const entry of old) this.save(entry, { map: withKeys(entry.map, shared) });
  }

  /** The state `'menu-player2'` would have the key of player 2's `'menu'`. */
  private checkKeyIsFree(name: string): void {
    const isPartOf = (long: string, short: string): boolean =>
      long.startsWith(short) && /^-(player|keys)\d+$/.test(long.slice(short.length));
    const other = [...this.entries.keys()].find(
      (known) => isPartOf(name, known) || isPartOf(known, name),
    );
    const rule = `more than "-player" or "-keys" and a number away from "${other}", or their saves would mix`;
    check(other === undefined, "A state's name", rule, name);
  }
}

const overlapsIn = (map: InputMap, action: string, binding: Binding): boolean =>
  listOf(map, action).some((other) => bindingsOverlap(other, binding));
