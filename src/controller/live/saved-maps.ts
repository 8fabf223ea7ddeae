import type { InputMap } from '../../core/bindings/input-map.js';
import type { LoadedBindings } from '../../settings/bindings-file.js';
import type { Store } from '../../settings/store.js';
import type { ControllerOptions } from './options.js';

/** One person's bindings in the controller's `store`, a key for each state. Trouble goes to `onWarning`. */
export class SavedMaps {
  readonly stores = new Map<string, Store<InputMap, LoadedBindings>>();
  private readonly warn: (message: string) => void;

  constructor(
    private readonly options: ControllerOptions,
    private readonly keySuffix: string,
  ) {
    this.warn = options.onWarning ?? console.warn;
  }

  load(name: string, defaults: InputMap): InputMap {
    const key = `marblepad-bindings-${name}${this.keySuffix}`;
    const store = this.options.store?.(defaults, { key });
    const loaded = store?.load();
    if (store) this.stores.set(name, store);
    if (loaded?._tag === 'Left') this.warn(loaded.left.message);
    else loaded?.right.warnings.forEach((warning) => this.warn(warning));
    return loaded?._tag === 'Right' ? loaded.right.map : defaults;
  }

  save(name: string, map: InputMap, overwrite: boolean | undefined): void {
    const saved = this.stores.get(name)?.save(map, { overwrite });
    if (saved?._tag === 'Left') this.warn(saved.left.message);
  }
}
