import { inputMap, type InputMap } from '../../core/bindings/input-map.js';
import { check, stateNamed } from '../../core/support/check.js';
import type { Command, CommandOf } from '../../tape/command-codec.js';
import type { InputState } from '../pipeline/options.js';
import {
  definitionOf,
  GAME,
  initialStates,
  MASTER,
  setupOf,
  type PipelineSetup,
} from '../pipeline/setup.js';
import type { ControllerOptions } from './options.js';
import { SavedMaps } from './saved-maps.js';

/** A controller's input states as the game has asked for them, with the player's saved bindings. */
export class StateRegistry {
  readonly current = new Map<string, InputState>();
  readonly setup: PipelineSetup;
  /** For the states that `addState` made, whether they have interactions. */
  private readonly added = new Map<string, boolean | undefined>();
  readonly saved: SavedMaps;

  /** `onChange` gets the map that another tab has saved. */
  constructor(
    map: InputMap,
    options: ControllerOptions,
    onChange: (name: string, map: InputMap) => void,
  ) {
    this.saved = new SavedMaps(options, '', onChange);
    for (const [name, state] of initialStates(map, options)) this.load(name, state);
    this.setup = setupOf(this.current, options);
    for (const name of this.current.keys())
      this.setup.states.set(name, this.define(name).definition);
  }

  get(name: string): InputState {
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
    this.load(name, state);
    // They outlive the state, since a tape of it may still be played.
    const { interactions } = this.setup;
    if (state.through) interactions.set(name, state.through);
    this.added.set(name, interactions.has(name) ? !!state.through : undefined);
    return this.define(name);
  }

  /** A replayed handler adds no state, but the tape's state of that name needs its interactions. */
  lendInteractions(name: string, { through }: InputState): void {
    if (through && !this.current.get(name)?.through) this.setup.interactions.set(name, through);
  }

  remove(name: string): void {
    this.get(name);
    check(name !== GAME && name !== MASTER, 'removeState: name', 'a state of your own', name);
    for (const byName of [this.current, this.added]) byName.delete(name);
    this.saved.close(name);
  }

  setMap(name: string, map: InputMap): Command {
    this.current.set(name, { ...this.get(name), map: inputMap(map) });

    return this.define(name);
  }

  define(state: string): CommandOf<'define'> {
    const given = this.get(state);
    const definition = {
      ...definitionOf(given),
      ...this.saved.tuned(state, given.map),
      through: this.added.get(state),
    };
    return { type: 'define', state, definition };
  }

  private load(name: string, state: InputState): void {
    check(!this.current.has(name), 'addState: name', 'new', name);
    check(Number.isFinite(state.priority ?? 1), `${name}.priority`, 'a number', state.priority);
    this.current.set(name, { ...state, map: this.saved.open(name, state.map) });
  }
}
