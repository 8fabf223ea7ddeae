import { Subscription } from 'rxjs';
import type { Tuning } from '../core/bindings/action-options.js';
import type { InputMap } from '../core/bindings/input-map.js';
import { check } from '../core/support/check.js';
import type { Result } from '../core/support/result.js';
import type { TuningStore } from './settings/bindings-store.js';
import type { ControllerOptions } from '../controller/options.js';

/** One person's settings for one input state. */
export interface SavedState {
  readonly defaults: InputMap;
  readonly store: TuningStore | undefined;
  tuning?: Tuning;
  /** What was last loaded or saved. */
  map: InputMap;
  /** Ends when the state is removed or the controller is disposed, while a last save is still possible. */
  readonly lifetime: Subscription;
}

/** One person's bindings and options in the controller's `store`, a key for each state. Trouble goes to `onWarning`. */
export class SavedMaps {
  readonly states = new Map<string, SavedState>();
  private readonly warn: (message: string) => void;

  /** `onChange` gets the map that another tab has saved. */
  constructor(
    private readonly options: ControllerOptions,
    private readonly keySuffix: string,
    private readonly onChange: (name: string, map: InputMap) => void,
  ) {
    this.warn = options.onWarning ?? console.warn;
  }

  open(name: string, defaults: InputMap): InputMap {
    const { game, adopt, renamed } = this.options;
    const key = `marblepad-bindings-${name}${this.keySuffix}`;
    const store = this.options.store?.(defaults, {
      key,
      ...(game !== undefined && { game, adopt }),
      ...(renamed && { renamed }),
    });
    if (store && this.options.players) this.checkKeyIsFree(name);
    const lifetime = new Subscription();
    this.close(name);
    this.states.set(name, { defaults, store, map: defaults, lifetime });
    lifetime.add(
      store?.watch?.(() => {
        const map = this.load(name);
        if (map) this.onChange(name, map);
      }),
    );
    return this.load(name) ?? defaults;
  }

  save(name: string, map: InputMap, overwrite?: boolean): Result<void> | undefined {
    const state = this.states.get(name)!;
    const { store, tuning } = state;
    state.map = map;
    const saved = store?.save(map, { overwrite, ...(tuning && { options: tuning.options }) });
    if (saved?._tag === 'Left') this.warn(saved.left.message);
    return saved;
  }

  /** The map as the engine gets it, with the options applied. */
  tuned(name: string, map: InputMap): { map: InputMap; toggles?: string[] } {
    return this.states.get(name)?.tuning?.apply(map) ?? { map };
  }

  close(name: string): void {
    this.states.get(name)?.lifetime.unsubscribe();
    this.states.delete(name);
  }

  dispose(): void {
    for (const { lifetime } of this.states.values()) lifetime.unsubscribe();
  }

  /** The state `'menu-player2'` would have the key of player 2's `'menu'`. */
  private checkKeyIsFree(name: string): void {
    const isSeatOf = (long: string, short: string): boolean =>
      long.startsWith(short) && /^-player\d+$/.test(long.slice(short.length));
    const rival = [...this.states.keys()].find(
      (other) => isSeatOf(name, other) || isSeatOf(other, name),
    );
    const rule = `more than "-player" and a number away from "${rival}", or their saves would mix`;
    check(rival === undefined, "A state's name", rule, name);
  }

  private load(name: string): InputMap | undefined {
    const state = this.states.get(name)!;
    const loaded = state.store?.load();
    if (loaded?._tag !== 'Right') return void (loaded && this.warn(loaded.left.message));
    const { map, options, warnings } = loaded.right;
    warnings.forEach((warning) => this.warn(warning));
    state.map = map;
    state.tuning = options && state.store?.tuningOf?.(options);
    return map;
  }
}
