// Compares a map before and after an edit, row by row, as a player sees it.

import { type Binding, bindingKey } from '../core/bindings/bindings.js';
import type { InputMap } from '../core/bindings/input-map.js';
import { bareOf, type Direction, DIRECTIONS } from '../core/rebinding/binding-kind.js';
import { browserShortcuts } from '../core/rebinding/browser-shortcuts.js';
import { slotsOverlapping } from '../core/rebinding/slot-index.js';
import { type Slot, slotsOf } from '../core/rebinding/slots.js';
import type { EditEffect, RowPlace } from './edit-types.js';

type Filled = Slot & { readonly binding: Binding };

export const rowOf = ({ action, part, column }: Omit<Slot, 'index'>): RowPlace => ({
  action,
  ...(typeof part === 'string' && { part }),
  column,
});

const rowKey = (slot: Omit<Slot, 'index'>): string => JSON.stringify(rowOf(slot));
const slotKey = (slot: Filled): string => rowKey(slot) + bindingKey(bareOf(slot.binding));

const filledSlots = (map: InputMap): Filled[] =>
  slotsOf(map).filter((slot): slot is Filled => !!slot.binding);

/** The slots of `map` whose row does not have that control in `other`. */
export function slotsMissingFrom(other: InputMap, map: InputMap): Filled[] {
  const known = new Set(filledSlots(other).map(slotKey));
  return filledSlots(map).filter((slot) => !known.has(slotKey(slot)));
}

/** The rows that have a control. A whole stick or axis counts for each of its directions. */
function workingRows(map: InputMap): Map<string, RowPlace> {
  const partsOf = ({ part, want }: Slot): readonly (Direction | undefined)[] => {
    if (typeof part === 'string') return [part];
    return (want && DIRECTIONS[want === 'stick' ? 'vector' : want]) ?? [undefined];
  };
  const rows = filledSlots(map).flatMap((slot) => partsOf(slot).map((part) => ({ ...slot, part })));
  return new Map(rows.map((row) => [rowKey(row), rowOf(row)]));
}

/** The rows that lose their last control, of those that have one in `among`. An action that loses all is one row. */
export function unboundRows(before: InputMap, after: InputMap, among = before): RowPlace[] {
  const [was, is, counted] = [before, after, among].map(workingRows);
  const whole = ({ action, column }: RowPlace): RowPlace => ({ action, column });
  const left = new Set([...is.values()].map((row) => rowKey(whole(row))));
  const lost = [...was]
    .filter(([key]) => !is.has(key) && counted.has(key))
    .map(([, row]) => (left.has(rowKey(whole(row))) ? row : whole(row)));
  return [...new Map(lost.map((row) => [rowKey(row), row])).values()];
}

export const unboundEffects = (before: InputMap, after: InputMap): EditEffect[] =>
  unboundRows(before, after).map((row) => ({ kind: 'unbound', ...row }));

/** What the rows that were not edited have lost, and got in its place. */
export function takenEffects(
  before: InputMap,
  after: InputMap,
  isEdited: (row: RowPlace) => boolean,
): EditEffect[] {
  const gains = slotsMissingFrom(before, after);
  return slotsMissingFrom(after, before)
    .filter((slot) => !isEdited(rowOf(slot)))
    .map((slot) => {
      const gained = gains.find((gain) => rowKey(gain) === rowKey(slot))?.binding;
      return { kind: 'taken', ...rowOf(slot), lost: slot.binding, ...(gained && { gained }) };
    });
}

/** The controls that rows lose with nothing in their place. */
export function droppedEffects(before: InputMap, after: InputMap): EditEffect[] {
  const gains = slotsMissingFrom(before, after).map(rowKey);
  return slotsMissingFrom(after, before).flatMap((slot) => {
    const gain = gains.indexOf(rowKey(slot));
    if (gain < 0) return { kind: 'taken', ...rowOf(slot), lost: slot.binding } as const;
    gains.splice(gain, 1);
    return [];
  });
}

/** The other actions' slots that have a slot's control, unless the game's defaults share it so too. */
export function rivalsOf(map: InputMap, defaults: InputMap, slot: Slot): Slot[] {
  if (!slot.binding) return [];
  const byDefault = new Set(slotsOverlapping(defaults, slot.binding).map(rowKey));
  const isMeant = (other: Slot): boolean =>
    byDefault.has(rowKey(slot)) && byDefault.has(rowKey(other));
  return slotsOverlapping(map, slot.binding).filter(
    (other) => other.action !== slot.action && !isMeant(other),
  );
}

export function sharedEffects(before: InputMap, after: InputMap, defaults: InputMap): EditEffect[] {
  const byBinding = new Map<string, EditEffect>();
  for (const slot of slotsMissingFrom(before, after)) {
    const rivals = rivalsOf(after, defaults, slot);
    const { binding } = slot;
    if (rivals.length > 0)
      byBinding.set(bindingKey(binding), {
        kind: 'shared',
        binding,
        rows: [slot, ...rivals].map(rowOf),
      });
  }
  return [...byBinding.values()];
}

/** `others` are the bindings that are pressed beside the map's: the other players' keys. */
export function shortcutEffects(
  before: InputMap,
  after: InputMap,
  others: Binding[],
): EditEffect[] {
  const [was, is] = [before, after].map((map) =>
    browserShortcuts({ all: [...Object.values(map).flat(), ...others] }),
  );
  const known = new Set(was.map(({ binding }) => bindingKey(binding)));
  return is.flatMap(({ binding }) =>
    known.has(bindingKey(binding)) ? [] : { kind: 'shortcut', binding },
  );
}
