import { check } from '../../core/support/check.js';
import { inputMap, type InputMap } from '../../core/bindings/input-map.js';
import type { LoadedBindings } from '../../settings/bindings-file.js';
import type { Store } from '../../settings/store.js';
import {
  GAME,
  initialStates,
  MASTER,
  type ControllerOptions,
  type InputState,
} from '../pipeline/options.js';

/** A controller's input states as the game has asked for them, with the player's saved bindings. */
export class StateRegistry {
  readonly current = new Map<string, InputState>();
  /** Also the states that were removed, which a recording may still enter. */
  readonly everDefined = new Map<string, InputState>();
  private readonly stores = new Map<string, Store<InputMap, LoadedBindings>>();
  private readonly warn: (message: string) => void;

  constructor(
    map: InputMap,
    private readonly options: ControllerOptions,
  ) {
    this.warn = options.onWarning ?? console.warn;
    for (const [name, state] of initialStates(map, options)) this.add(name, state);
  }

  /** A replay may name a state that the live game no longer has. */
  get(name: string, isReplayed = false): InputState {
    const state = (isReplayed ? this.everDefined : this.current).get(name);
    if (state) return state;
    throw new RangeError(
      `There is no input state "${name}". The states are: ${[...this.current.keys()].join(', ')}.`,
    );
  }

  checkAction(action: string, isReplayed: boolean): void {
    const actions = [...(isReplayed ? this.everDefined : this.current).values()].flatMap(
      ({ map }) => Object.keys(map),
    );
    if (!actions.includes(action))
      throw new RangeError(
        `No map has the action "${action}". The actions are: ${actions.join(', ')}.`,
      );
  }

  add(name: string, state: InputState): InputState {
    check(!this.current.has(name), 'addState: name', 'new', name);
    check(Number.isFinite(state.priority ?? 1), `${name}.priority`, 'a number', state.priority);
    const store = this.options.store?.(state.map, { key: `marblepad-bindings-${name}` });
    const loaded = store?.load();
    if (store) this.stores.set(name, store);
    if (loaded?._tag === 'Left') this.warn(loaded.left.message);
    else loaded?.right.warnings.forEach((warning) => this.warn(warning));
    const added = loaded?._tag === 'Right' ? { ...state, map: loaded.right.map } : state;
    this.current.set(name, added);
    this.everDefined.set(name, added);
    return added;
  }

  remove(name: string): void {
    this.get(name);
    check(name !== GAME && name !== MASTER, 'removeState: name', 'a state of your own', name);
    this.current.delete(name);
  }

  setMap(name: string, map: InputMap, overwrite: boolean | undefined): InputState {
    const state = { ...this.get(name), map: inputMap(map) };
    this.current.set(name, state);
    const saved = this.stores.get(name)?.save(map, { overwrite });
    if (saved?._tag === 'Left') this.warn(saved.left.message);
    return state;
  }
}
