import { inputMap, type InputMap, type InputMapLike } from '../core/bindings/input-map.js';
import { check, stateNamed } from '../core/support/check.js';
import type { Command, CommandOf } from '../tape/command-codec.js';
import type { CheckedState, InputState } from '../engine/options.js';
import {
  checkedState,
  definitionOf,
  GAME,
  initialStates,
  MASTER,
  setupOf,
  type PipelineSetup,
} from '../engine/setup.js';
import type { ControllerOptions } from './options.js';
import { SavedMaps } from '../controls/saved-maps.js';

/** A controller's input states as the game has asked for them, with the player's saved bindings. */
export class StateRegistry {
  readonly current = new Map<string, CheckedState>();
  readonly setup: PipelineSetup;
  /** The actions that the options gave each state. A replay checks that the game still has them. */
  private readonly declared = new Map<string, string[]>();
  readonly saved: SavedMaps;

  /** `onChange` gets the map that another tab has saved. */
  constructor(
    map: InputMapLike,
    options: ControllerOptions,
    onChange: (name: string, map: InputMap) => void,
  ) {
    this.saved = new SavedMaps(options, '', onChange);
    for (const [name, state] of initialStates(map, options)) {
      this.load(name, state);
      this.declared.set(name, Object.keys(state.map));
    }
    this.setup = setupOf(this.current, options);
    for (const name of this.current.keys())
      this.setup.states.set(name, this.define(name).definition);
  }

  get(name: string): CheckedState {
    return stateNamed(Object.fromEntries(this.current), name);
  }

  checkAction(action: string): void {
    const actions = [...this.current.values()].flatMap(({ map }) => Object.keys(map));
    if (!actions.includes(action))
      throw new RangeError(
        `No map has the action "${action}". The actions are: ${actions.join(', ')}.`,
      );
  }

  add(name: string, state: InputState): Command {
    this.load(name, checkedState(name, state));
    return this.define(name);
  }

  remove(name: string): void {
    this.get(name);
    check(name !== GAME && name !== MASTER, 'removeState: name', 'a state of your own', name);
    this.current.delete(name);
    // A later state of this name owes nothing to the options' one.
    if (this.declared.has(name)) this.declared.set(name, []);
    this.saved.close(name);
  }

  setMap(name: string, map: InputMapLike): Command {
    this.current.set(name, { ...this.get(name), map: inputMap(map) });

    return this.define(name);
  }

  define(state: string): CommandOf<'define'> {
    const given = this.get(state);
    const definition = {
      ...definitionOf(this.setup, state, given),
      ...this.saved.tuned(state, given.map),
      declared: this.declared.get(state),
    };
    return { type: 'define', state, definition };
  }

  private load(name: string, state: CheckedState): void {
    check(!this.current.has(name), 'addState: name', 'new', name);
    this.current.set(name, { ...state, map: this.saved.open(name, state.map) });
  }
}
