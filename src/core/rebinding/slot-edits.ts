import { type Binding, type BindingPart, isChord, partsOf } from '../bindings/bindings.js';
import type { InputMap } from '../bindings/input-map.js';
import { withParts } from '../bindings/rebuild-binding.js';
import { DataError, messageOf, quote } from '../support/result.js';
import { inPlaceOf } from './binding-kind.js';
import { withLists } from './map-edits.js';
import type { Slot } from './slots.js';

/** A slot, and what to put in it. An edit without a `binding` clears the slot. */
export type SlotEdit<A extends string = string> = Omit<Slot<A>, 'column'>;

export const nameOfSlot = ({ action, part }: SlotEdit): string =>
  quote(action) + (part === undefined ? '' : ` (${part})`);

/** Sets one part of a binding. The result is not validated, since two parts may be changing places. */
export const withPart = (old: Binding, part: string | number, to: Binding = 'Unbound'): Binding =>
  typeof part === 'number'
    ? { type: 'chord', controls: partsOf(old).with(part, to as BindingPart) }
    : { ...(old as Exclude<Binding, string>), [part]: to };

function applyEdit(old: Binding | undefined, { part, binding }: SlotEdit): Binding | undefined {
  if (part === undefined) return old && binding ? inPlaceOf(old, binding) : binding;
  const oldPart = typeof old === 'object' && (isChord(old) ? old.controls : old)[part as never];
  if (!old || !oldPart) throw new RangeError('the map has no such slot.');
  return withPart(old, part, binding && inPlaceOf(oldPart, binding));
}

/** Validates a binding whose parts were edited. A chord drops its cleared parts, and an empty binding is removed. */
function rebuild(binding: Binding | undefined): Binding | undefined {
  const bound = binding ? partsOf(binding).filter((part) => part !== 'Unbound') : [];
  if (!binding || bound.length === 0) return undefined;
  return withParts(binding, isChord(binding) ? bound : partsOf(binding));
}

/** Applies the edits in order. Each slot keeps its shaping. Throws a `DataError` if a binding ends up invalid. */
export function editSlots<A extends string>(
  map: InputMap<A>,
  edits: readonly SlotEdit<A>[],
): InputMap<A> {
  const lists = new Map<A, (Binding | undefined)[]>(
    edits.map(({ action }) => [action, [...map[action]]]),
  );
  function update(edit: SlotEdit<A>, change: typeof applyEdit): void {
    const list = lists.get(edit.action)!;
    try {
      list[edit.index] = change(list[edit.index], edit);
    } catch (error) {
      throw new DataError('invalid', `${nameOfSlot(edit)}: ${messageOf(error)}`);
    }
  }
  for (const edit of edits) update(edit, applyEdit);
  for (const edit of edits) if (edit.part !== undefined) update(edit, rebuild);
  return withLists(map, lists);
}

/**
 * The edits for the slots whose control `action` is taking. The action's own slots always swap, and
 * the others follow `conflict`. A slot for which `swap` has no edit is cleared.
 */
export function resolveConflicts<A extends string>(
  slots: readonly Slot<A>[],
  action: A,
  conflict: 'allow' | 'swap' | 'replace',
  swap: (slot: Slot<A>) => SlotEdit<A> | undefined,
): SlotEdit<A>[] {
  return slots.flatMap((slot) => {
    const rule = slot.action === action ? 'swap' : conflict;
    if (rule === 'allow') return [];
    return (rule === 'swap' && swap(slot)) || { ...slot, binding: undefined };
  });
}
