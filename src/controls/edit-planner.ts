import { type Binding, bindingKey } from '../core/bindings/bindings.js';
import type { InputMap } from '../core/bindings/input-map.js';
import { displayName } from '../core/controls/display-name.js';
import { GAME, MASTER } from '../core/layers/input-states.js';
import { hasKey, listOf, mapLists } from '../core/players/key-bindings.js';
import { COLUMNS, type ControlColumn } from '../core/rebinding/binding-kind.js';
import { browserShortcuts } from '../core/rebinding/browser-shortcuts.js';
import { findConflicts } from '../core/rebinding/conflicts.js';
import { bindingsOf, isSameBinding } from '../core/rebinding/map-edits.js';
import { rebindSlot, slotConflicts } from '../core/rebinding/rebind-slot.js';
import { editSlots, nameOfSlot } from '../core/rebinding/slot-edits.js';
import { slotsOverlapping } from '../core/rebinding/slot-index.js';
import { slotsOf } from '../core/rebinding/slots.js';
import { check } from '../core/support/check.js';
import { quote } from '../core/support/result.js';
import { rivalsOf, rowOf, sharedEffects, shortcutEffects } from './edit-effects.js';
import {
  droppedEffects,
  slotsMissingFrom,
  takenEffects,
  unboundEffects,
  unboundRows,
} from './edit-effects.js';
import type { ControlsEdit, EditEffect, EditPreview, EditRefusal, RowPlace } from './edit-types.js';
import type { InputHost, InputStatus, StateStatus } from './input-host.js';
import { inColumn, isSameOn, mapOfPreset, type PresetStatus, withColumnsOf } from './presets.js';
import { isUnowned, keyConflicts, shareOf } from './seat-keys.js';

type Edit<Type> = ControlsEdit & { readonly type: Type };

export interface EditPlan extends EditPreview {
  readonly map: InputMap;
}

export interface PlannerOptions {
  readonly state: string;
  readonly player: number | undefined;
  readonly required: readonly string[];
  readonly presets: ReadonlyMap<string, InputMap>;
}

const DEVICE_WORDS = { keyboard: 'the keyboard', pad: 'a pad', touch: 'a touch screen' };

/** Works out what an edit of one player's map would do, as things stand, and whether it may. It changes nothing. */
export class EditPlanner {
  private readonly status: InputStatus;

  constructor(
    private readonly host: InputHost,
    private readonly own: StateStatus,
    private readonly options: PlannerOptions,
  ) {
    this.status = host.status(options.player);
  }

  plan(edit: ControlsEdit): EditPlan {
    if (edit.type === 'rebind') return this.rebind(edit);
    if (edit.type === 'reset') return this.reset(edit);
    check(edit.type === 'preset', "An edit's type", 'rebind, reset or preset', edit.type);
    const { name, column } = edit;
    const names = [...this.options.presets.keys()];
    check(names.includes(name), "A preset's name", `one of ${names.join(', ')}`, name);
    const plan = this.replaceWith(this.presetMap(name, column), (_, each) => each === column);
    return { ...plan, effects: [...droppedEffects(this.own.map, plan.map), ...plan.effects] };
  }

  presets(): PresetStatus[] {
    const { map, defaults } = this.own;
    return [...this.options.presets.keys()].flatMap((name) =>
      COLUMNS.flatMap((column) => {
        const target = this.presetMap(name, column);
        if (isSameOn(column, target, defaults) || !this.canEdit(column)) return [];
        return { name, column, isInUse: isSameOn(column, map, target) };
      }),
    );
  }

  /** On a split keyboard, keys can be changed only by a player who has a share of it. */
  canEdit(column: ControlColumn): boolean {
    const { players } = this.status;
    const { player, state } = this.options;
    if (column !== 'keyboard' || !players?.keyboardSeats) return true;
    return player ? shareOf(players, player) !== undefined : state !== GAME;
  }

  /** Whether a binding is of keys that are not this editor's: a player's edits leave Escape alone, and shared edits a share's keys. */
  isFixed(binding: Binding): boolean {
    const { players } = this.status;
    if (!players?.keyboardSeats || !hasKey(binding)) return false;
    return !this.canEdit('keyboard') || isUnowned(players, binding) === !!this.options.player;
  }

  private rebind({ slot, binding, conflict }: Edit<'rebind'>): EditPlan {
    const { map, defaults } = this.own;
    const refusal = this.whyNotIn(slot, binding);
    if (refusal) return { map, effects: [], refusal };
    const edited = rebindSlot(map, slot, binding, { conflict, defaults });
    if (edited._tag === 'Left')
      return { map, effects: [], refusal: { kind: 'unsuited', message: edited.left.message } };
    const isEdited = (row: RowPlace): boolean =>
      row.action === slot.action && row.part === rowOf(slot).part;
    return this.review(edited.right, [
      ...takenEffects(map, edited.right, isEdited),
      ...unboundEffects(map, edited.right),
    ]);
  }

  /** Why the control would not work in the slot. */
  private whyNotIn(slot: Edit<'rebind'>['slot'], binding?: Binding): EditRefusal | undefined {
    const { state, player } = this.options;
    const isShared = !player && !!binding && this.isFixed(binding);
    if (!this.canEdit(slot.column) || (slot.binding && this.isFixed(slot.binding)) || isShared) {
      const message = player
        ? `${nameOfSlot(slot)}: those are not player ${player}'s keys.`
        : `${nameOfSlot(slot)}: on a split keyboard each key is one player's. Give playerControls a player.`;
      return { kind: 'unsuited', message };
    }
    if (!binding) return undefined;
    const name = displayName(binding);
    const reserved =
      findConflicts(this.states, state, slot.action, binding).find(
        ({ kind }) => kind === 'reserved',
      ) ?? slotConflicts(this.own.map, slot, binding).find((other) => this.isFixed(other.binding!));
    if (reserved) {
      const { action } = reserved;
      const message = `${name} is kept for ${action ? quote(action) : 'the game'}.`;
      return { kind: 'reserved', binding, action, message };
    }
    const [rival] = player ? keyConflicts(this.host, player, binding) : [];
    if (rival)
      return {
        kind: 'player',
        binding,
        player: rival.player,
        message: `${name} is another player's.`,
      };
    if (browserShortcuts(binding).length === 0) return undefined;
    return { kind: 'shortcut', binding, message: `${name} is a shortcut of the browser.` };
  }

  private reset({ action, column, conflict }: Edit<'reset'>): EditPlan {
    const { map, defaults } = this.own;
    if (action !== undefined) bindingsOf(map, action);
    const isReset = (name: string, each: ControlColumn): boolean =>
      name === (action ?? name) && each === (column ?? each);
    // An action that `setMap` has added or dropped is reset too.
    const base =
      action === undefined && !column ? mapLists(defaults, (_, name) => listOf(map, name)) : map;
    const plan = this.replaceWith(defaults, isReset, base);
    if (conflict !== 'replace' || plan.refusal) return plan;
    const rivals = slotsMissingFrom(map, plan.map)
      .flatMap((slot) => rivalsOf(plan.map, defaults, slot))
      .filter((slot) => !isReset(slot.action, slot.column));
    const cleared = editSlots(
      plan.map,
      rivals.map((slot) => ({ ...slot, binding: undefined })),
    );
    return this.review(cleared, [
      ...plan.effects.filter(({ kind }) => kind === 'kept'),
      ...takenEffects(plan.map, cleared, () => false),
      ...unboundEffects(plan.map, cleared),
    ]);
  }

  /** An action keeps its keys if another player has one of those that it was to get. */
  private replaceWith(
    source: InputMap,
    isTaken: (action: string, column: ControlColumn) => boolean,
    base = this.own.map,
  ): EditPlan {
    const { player } = this.options;
    const kept = slotsOf(source).flatMap(({ action, column, binding }) => {
      const isAsked = player && binding && isTaken(action, column) && !this.isFixed(binding);
      const [rival] = isAsked ? keyConflicts(this.host, player, binding) : [];
      return rival
        ? ({ kind: 'kept', action, binding: binding!, player: rival.player } as const)
        : [];
    });
    const keepsKeys = (action: string): boolean =>
      !this.canEdit('keyboard') || kept.some((effect) => effect.action === action);
    const map = withColumnsOf(
      base,
      source,
      (action, column) => isTaken(action, column) && !(column === 'keyboard' && keepsKeys(action)),
    );
    return this.review(map, kept);
  }

  /** Adds the effects that any edit can have, and refuses one that empties a required action. */
  private review(map: InputMap, effects: readonly EditEffect[]): EditPlan {
    const { map: before, defaults, isPauseKey } = this.own;
    const { state, required } = this.options;
    const emptied = unboundRows(before, map, defaults).find(
      ({ action }) => state === MASTER || required.includes(action) || isPauseKey(action),
    );
    const message =
      emptied &&
      `${nameOfSlot({ ...emptied, index: 0 })} must keep a binding on ${DEVICE_WORDS[emptied.column]}.`;
    return {
      map,
      refusal: emptied && { kind: 'required', ...emptied, message: message! },
      effects: [
        ...effects,
        ...sharedEffects(before, map, defaults),
        ...this.effectsOnStates(map),
        ...shortcutEffects(before, map, this.othersKeys()),
      ],
    };
  }

  private effectsOnStates(map: InputMap): EditEffect[] {
    const { state } = this.options;
    const { map: before, defaults, claims, priority = 1 } = this.own;
    const below = Object.entries(this.states).filter(
      ([name, other]) => claims && name !== state && (other.priority ?? 1) <= priority,
    );
    // A state that takes a whole device, as a console does, hides any choice alike.
    const takesDevice = (name: string): boolean =>
      !!this.states[name].claims?.some(
        (claim) => typeof claim === 'string' && /^[a-z]/.test(claim),
      );
    const chosen = new Set(slotsMissingFrom(defaults, map).map((slot) => bindingKey(slot.binding)));
    return slotsMissingFrom(before, map)
      .filter(({ binding }) => chosen.has(bindingKey(binding)))
      .flatMap(({ action, binding }): EditEffect[] => [
        ...findConflicts(this.states, state, action, binding)
          .filter((above) => above.kind !== 'shared' && (above.action || !takesDevice(above.state)))
          .map((above) => ({ kind: 'hidden', binding, action: above.action }) as const),
        ...below
          .flatMap(([, other]) => slotsOverlapping(other.map, binding))
          .map((slot) => ({ kind: 'hides', binding, action: slot.action }) as const),
      ]);
  }

  /** The preset, less the default keys of the other shares, which a game's preset may well repeat. */
  private presetMap(name: string, column: ControlColumn): InputMap {
    const others = this.othersKeys('defaults');
    const preset = mapLists(this.options.presets.get(name)!, (bindings) =>
      bindings.filter((binding) => !others.some((other) => isSameBinding(other, binding))),
    );
    return mapOfPreset(preset, this.own.defaults, column);
  }

  /** The bindings of the other shares of a split keyboard. */
  private othersKeys(field: 'map' | 'defaults' = 'map'): Binding[] {
    if (!this.status.players?.keyboardSeats) return [];
    const everyones = this.host.status().states[this.options.state] as StateStatus | undefined;
    const own = new Set(Object.values(this.own[field]).flat().map(bindingKey));
    const all = inColumn(Object.values(everyones?.[field] ?? {}).flat(), 'keyboard');
    return all.filter((binding) => !own.has(bindingKey(binding)));
  }

  /** A state that has been removed is still edited, and saved. */
  private get states(): InputStatus['states'] {
    return { ...this.status.states, [this.options.state]: this.own };
  }
}
