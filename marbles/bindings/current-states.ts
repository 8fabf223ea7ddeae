import { missingActionError } from '../../src/engine/missing-actions.js';
import type { Command, StateDefinition } from '../../src/tape/command-codec.js';
import type { ControllerSetup } from '../input-maps.js';

const EVERYONE = -1;

const isSame = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b);

/** A three-way merge: `current`, with whatever changed between `base` and `changed`. */
function withChanges<T extends object>(current: T, base: T, changed: T): T {
  const merged = new Map<string, unknown>(Object.entries(current));
  const [before, after] = [new Map(Object.entries(base)), new Map(Object.entries(changed))];
  for (const key of before.keys()) if (!after.has(key)) merged.delete(key);
  for (const [key, value] of after) if (!isSame(value, before.get(key))) merged.set(key, value);
  return Object.fromEntries(merged) as T;
}

/**
 * Rewrites a controller's commands, in the tape's order, so that its states start with the game's
 * bindings. What changed during the run, as by `setMap` or a rebinding, still changes.
 */
export class CurrentStates {
  /** By state, and by player and state, the definition that the tape starts with. */
  private readonly first = new Map<string, StateDefinition>();
  /** The actions that the tape's game declared and this one does not have, each with its state. */
  private readonly gone = new Map<string, string>();
  private isPriming = false;

  constructor(private readonly setup: ControllerSetup) {}

  rewrite(command: Command): Command {
    this.isPriming = command.type === 'prime' || (this.isPriming && command.type !== 'begin');
    const own = command.type === 'players' ? command.order : command;
    if (own.type === 'begin') for (const { action } of own.unseen) this.checkAction(action);
    if (own.type === 'prime' && own.seating) {
      const { join, keyboardSeats } = this.setup.seating ?? {};
      const options = { ...own.seating.options, join, keyboardSeats };
      return { ...own, seating: { ...own.seating, options } };
    }
    if (command.type === 'define')
      return { ...command, definition: this.define(command.state, command.definition, EVERYONE) };
    if (command.type !== 'players' || command.order.type !== 'define') return command;
    const { state, definition, player } = command.order;
    return {
      ...command,
      order: { ...command.order, definition: this.define(state, definition, player) },
    };
  }

  /** A key has a meaning under any bindings, but an action that the tape names must still exist. */
  checkAction(action: string): void {
    const state = this.gone.get(action);
    if (state !== undefined) throw missingActionError(action, state);
  }

  private define(state: string, taped: StateDefinition, player: number): StateDefinition {
    const current = this.setup.states.get(state);
    // A state that `addState` made in place of a declared one has nothing declared.
    const isReplaced = taped.declared?.length === 0 && !this.isPriming;
    if (!current || (isReplaced && Object.keys(taped.map).length > 0)) return taped;
    const [sharedKey, ownKey] = [`${EVERYONE} ${state}`, `${player} ${state}`];
    if (!this.first.has(ownKey) && (this.isPriming || !this.first.has(sharedKey)))
      this.first.set(ownKey, taped);
    const base = this.first.get(ownKey) ?? this.first.get(sharedKey)!;
    const maps = [...this.setup.states.values()].map(({ map }) => map);
    const declared = taped.declared ?? Object.keys(base.map);
    for (const action of declared)
      if (!maps.some((map) => Object.hasOwn(map, action))) this.gone.set(action, state);
    taped.toggles?.forEach((action) => this.checkAction(action));
    // Actions that `setMap` added before the tape began have no bindings in the game's options.
    const added = Object.entries(base.map).filter(([action]) => !declared.includes(action));
    const map = { ...Object.fromEntries(added), ...current.map };
    return {
      ...withChanges(current, base, taped),
      map: withChanges(map, base.map, taped.map),
      toggles: taped.toggles,
      declared,
    };
  }
}
