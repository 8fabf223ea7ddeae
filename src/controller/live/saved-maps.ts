import type { Tuning } from '../../core/bindings/action-options.js';
import type { InputMap } from '../../core/bindings/input-map.js';
import type { Result } from '../../core/support/result.js';
import type { TuningStore } from '../../settings/bindings-store.js';
import type { ControllerOptions } from './options.js';

/** One person's settings for one input state. */
export interface SavedState {
  readonly defaults: InputMap;
  readonly store: TuningStore | undefined;
  tuning?: Tuning;
  readonly unwatch: (() => void) | undefined;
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
      ...(game && { game, adopt }),
      ...(renamed && { renamed }),
    });
    const unwatch = store?.watch?.(() => {
      const map = this.load(name);
      if (map) this.onChange(name, map);
    });
    this.close(name);
    this.states.set(name, { defaults, store, unwatch });
    return this.load(name) ?? defaults;
  }

  save(name: string, map: InputMap, overwrite: boolean | undefined): Result<void> | undefined {
    const { store, tuning } = this.states.get(name)!;
    const saved = store?.save(map, { overwrite, ...(tuning && { options: tuning.options }) });
    if (saved?._tag === 'Left') this.warn(saved.left.message);
    return saved;
  }

  /** The map as the engine gets it, with the options applied. */
  tuned(name: string, map: InputMap): { map: InputMap; toggles?: string[] } {
    return this.states.get(name)?.tuning?.apply(map) ?? { map };
  }

  close(name: string): void {
    this.states.get(name)?.unwatch?.();
    this.states.delete(name);
  }

  dispose(): void {
    for (const { unwatch } of this.states.values()) unwatch?.();
  }

  private load(name: string): InputMap | undefined {
    const state = this.states.get(name)!;
    const loaded = state.store?.load();
    if (loaded?._tag !== 'Right') return void (loaded && this.warn(loaded.left.message));
    const { map, options, warnings } = loaded.right;
    warnings.forEach((warning) => this.warn(warning));
    state.tuning = options && state.store?.tuningOf?.(options);
    return map;
  }
}
