import { type Binding, controlOf, heardBy, partsOf } from '../bindings/bindings.js';
import type { InputMap } from '../bindings/input-map.js';
import { isButton } from '../controls/control-kind.js';
import type { Control } from '../controls/controls.js';
import { GAME } from '../layers/input-states.js';
import { slotsOf } from '../rebinding/slots.js';
import { isKey, keysIn, withKeys } from './key-bindings.js';
import { sharesOf } from './key-owners.js';
import type { KeyboardSeats, PlayerOptions } from './seats.js';

/** The keys of one input state. */
export interface StateKeys {
  /** The map that everyone starts from. */
  readonly shared: InputMap;
  /** By share, its bindings of keys. Undefined for one that has not changed them. */
  readonly own: readonly (InputMap | undefined)[];
}

const keysOf = (map: InputMap): string[] =>
  Object.values(map).flat().flatMap(heardBy).filter(isKey);

const lastControlOf = (binding: Binding): Control => controlOf(partsOf(binding).at(-1)!);

/**
 * The one place that says whose each key of a split keyboard is. Bindings of keys belong to a share
 * of `keyboardSeats`, and not to a player's number, so nothing here depends on who is seated. A key
 * is the share's that binds it, or else the one's that lists it.
 */
export class KeyboardSplit {
  /** The options `keyboardSeats` and `join`, as the shares' bindings have changed them. */
  readonly options: PlayerOptions & { readonly keyboardSeats: KeyboardSeats };
  private readonly listed: Map<string, number>;
  private readonly owners: Map<string, number>;
  /** The keys that a share binds or joins by, and that no other can take. */
  private readonly held = new Map<string, number>();

  constructor(
    { keyboardSeats = [], join }: PlayerOptions,
    private readonly states: ReadonlyMap<string, StateKeys>,
  ) {
    const listed = (this.listed = sharesOf(keyboardSeats));
    const shares = [...keyboardSeats.keys()];
    const bound = shares.toReversed().flatMap((share) => {
      const maps = [...states.keys()].map((name) => this.savedKeys(name, share));
      return maps.flatMap(keysOf).map((key) => [key, share] as const);
    });
    // Two tabs, or an update, can give two shares one key. A player's choice then beats a default.
    const chosen = bound.filter(([key, share]) => listed.get(key) !== share);
    for (const [key, share] of [...bound, ...chosen]) this.held.set(key, share);
    this.owners = new Map([...listed, ...this.held]);

    const joins = join?.flatMap((control) => this.joinKeyAfter(control) ?? []);
    for (const key of joins ?? [])
      if (this.owners.has(key)) this.held.set(key, this.owners.get(key)!);
    const keysOfShare = (share: number): Control[] =>
      [...this.owners.keys()].filter((key) => this.owners.get(key) === share) as Control[];
    this.options = this.isChanged
      ? { keyboardSeats: shares.map(keysOfShare), join: joins }
      : { keyboardSeats, join };
  }

  /** The keys that `keyboardSeats` gives a share, of a map that everyone starts from. */
  static defaultKeys(keyboardSeats: KeyboardSeats, shared: InputMap, share: number): InputMap {
    const listed = sharesOf(keyboardSeats);
    return keysIn(shared, (key) => listed.get(key) === share);
  }

  /** Whether a share could bind the key. */
  isFreeFor(share: number, key: string): boolean {
    return (this.held.get(key) ?? share) === share;
  }

  /** The bindings that work for whoever sits at a share. */
  keysOf(state: string, share: number): InputMap {
    return keysIn(this.savedKeys(state, share), (key) => this.owners.get(key) === share);
  }

  /** The bindings of keys that no share lists, such as Escape. In the game they reach nobody. */
  commonKeys(state: string): InputMap {
    const taken = state === GAME ? this.owners : this.listed;
    return keysIn(this.states.get(state)!.shared, (key) => !taken.has(key));
  }

  /** `map` with the keys of every share. A player gets only their own share's, so this suits any seat. */
  withAllKeys(state: string, map: InputMap): InputMap {
    const { shared } = this.states.get(state)!;
    if (!this.isChanged) return map === shared ? map : withKeys(map, shared);
    const shares = [...this.options.keyboardSeats.keys()];
    return withKeys(map, ...shares.map((at) => this.keysOf(state, at)), this.commonKeys(state));
  }

  private get isChanged(): boolean {
    return [...this.states.values()].some(({ own }) => own.some(Boolean));
  }

  private savedKeys(state: string, share: number): InputMap {
    const { shared, own } = this.states.get(state)!;
    return own[share] ?? keysIn(shared, (key) => this.listed.get(key) === share);
  }

  /** A key that joins, and that an action has by default, gives way to that action's new key. */
  private joinKeyAfter(control: Control): Control | undefined {
    const share = this.listed.get(control);
    if (share === undefined) return control;
    const names = [...this.states.keys()];
    const slotsNow = (name: string): ReturnType<typeof slotsOf> =>
      slotsOf(this.keysOf(name, share));
    const successors = names.flatMap((name) => {
      const was = slotsOf(this.states.get(name)!.shared).find(({ binding }) => binding === control);
      const now = slotsNow(name).filter(
        ({ action, part }) => action === was?.action && part === was.part,
      );
      return was ? [now] : [];
    });
    if (successors.length === 0 && this.owners.get(control) === share) return control;
    const [inPlace, others] = [successors.flat(), names.flatMap(slotsNow)].map((slots) =>
      slots.flatMap(({ binding }) => (binding ? lastControlOf(binding) : [])).filter(isButton),
    );
    if (inPlace.includes(control)) return control;
    return inPlace.at(0) ?? (this.owners.get(control) === share ? control : others.at(0));
  }
}
