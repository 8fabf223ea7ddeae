import type { HostSettings } from '../controls/host-settings.js';
import type { InputMapLike } from '../core/bindings/input-map.js';
import { GAME, MASTER } from '../core/layers/input-states.js';
import { check, stateNamed } from '../core/support/check.js';
import type { CheckedState, InputState, PipelineOptions } from '../engine/options.js';
import {
  checkedState,
  definitionOf,
  initialStates,
  setupOf,
  type PipelineSetup,
} from '../engine/setup.js';
import type { StateDefinition } from '../tape/command-codec.js';

/** A controller's input states as the game has asked for them. An engine has them once its commands have run. */
export class StateRegistry {
  readonly states = new Map<string, CheckedState>();
  readonly setup: PipelineSetup;
  /** The actions that the options gave each state. A replay checks that the game still has them. */
  private readonly declared = new Map<string, string[]>();

  constructor(
    map: InputMapLike,
    options: PipelineOptions,
    readonly settings: HostSettings,
  ) {
    const initial = initialStates(map, options);
    this.setup = setupOf(initial, options);
    for (const [name, state] of initial) {
      this.open(name, state);
      this.declared.set(name, Object.keys(state.map));
      this.setup.states.set(name, this.definition(name));
    }
  }

  /** Every state with one player's bindings. */
  statesOf(player = 0): Record<string, CheckedState> {
    const states = [...this.states].map(
      ([name, state]) => [name, { ...state, map: this.settings.of(name, player).map }] as const,
    );
    return Object.fromEntries(states);
  }

  checkName(name: string): void {
    if (!this.states.has(name)) stateNamed(this.statesOf(), name);
  }

  checkAction(action: string): void {
    const actions = Object.values(this.statesOf()).flatMap(({ map }) => Object.keys(map));
    if (!actions.includes(action))
      throw new RangeError(
        `No map has the action "${action}". The actions are: ${actions.join(', ')}.`,
      );
  }

  add(name: string, state: InputState): void {
    check(!this.states.has(name), 'addState: name', 'new', name);
    this.open(name, checkedState(name, state));
  }

  remove(name: string): void {
    this.checkName(name);
    check(name !== GAME && name !== MASTER, 'removeState: name', 'a state of your own', name);
    this.states.delete(name);
    // A later state of this name need not have the actions that the options gave this one.
    if (this.declared.has(name)) this.declared.set(name, []);
    this.settings.close(name);
  }

  /** The state as an engine and a tape get it, with one player's bindings and options. */
  definition(name: string, player = 0): StateDefinition {
    return {
      ...definitionOf(this.setup, name, this.states.get(name)!),
      ...this.settings.applied(name, player),
      declared: this.declared.get(name),
    };
  }

  private open(name: string, state: CheckedState): void {
    this.settings.open(name, state.map);
    this.states.set(name, state);
  }
}
