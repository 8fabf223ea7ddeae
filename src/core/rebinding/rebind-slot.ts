import { asShaped } from '../bindings/action-options.js';
import { type Binding, partsOf } from '../bindings/bindings.js';
import { toInputMap, type InputMap, type InputMapLike } from '../bindings/input-map.js';
import { STICK_DEADZONE } from '../bindings/shaping.js';
import { displayName } from '../controls/display-name.js';
import { attempt } from '../support/attempt.js';
import { checkOneOf } from '../support/check.js';
import { DataError, type Result } from '../support/result.js';
import { bareOf, emptyBindingFor, isPart, wantOf } from './binding-kind.js';
import { bindingsOf } from './map-edits.js';
import type { RebindOptions } from './rebind.js';
import { editSlots, nameOfSlot, resolveConflicts, type SlotEdit } from './slot-edits.js';
import { slotsOverlapping } from './slot-index.js';
import type { Slot } from './slots.js';

export interface RebindSlotOptions<A extends string = string> extends RebindOptions {
  /** A stick or an axis that goes into an empty slot is shaped as these have it. */
  readonly defaults?: InputMapLike<A>;
}

const WANTED = { button: 'a key or a button', axis: 'an axis', stick: 'a stick' };

function fits({ want, part }: Slot, binding: Binding): boolean {
  if (part !== undefined && !isPart(binding)) return false;
  const isPedal = !!asShaped(binding) && wantOf(binding) === 'button';
  return !!want && (wantOf(binding) === want || (want === 'axis' && isPedal));
}

function refuse(slot: Slot, binding: Binding): never {
  const cause = slot.want
    ? `needs ${WANTED[slot.want]}, and ${displayName(binding)} is not one`
    : 'cannot be rebound';
  throw new DataError('invalid', `${nameOfSlot(slot)} ${cause}.`);
}

/** What the player would press with `to` in the slot. In a chord, that is the whole chord. */
function pressedAs(map: InputMap, { action, index, part }: Slot, to: Binding): Binding {
  const isInChord = typeof part === 'number' && isPart(to);
  return isInChord ? { type: 'chord', controls: partsOf(map[action][index]).with(part, to) } : to;
}

/** The other slots that the same press or move would trigger, each with its action and its part. */
export function slotConflicts<A extends string>(
  map: InputMapLike<A>,
  slot: Slot<NoInfer<A>>,
  binding: Binding,
): Slot<A>[] {
  const pressed = pressedAs(toInputMap(map, 'slotConflicts'), slot, binding);
  const isSame = ({ action, index, part }: Slot): boolean =>
    action === slot.action && index === slot.index && (part === slot.part || part === undefined);
  return slotsOverlapping(map, pressed).filter((other) => !isSame(other));
}

/** The edits that add a binding for an empty slot, with the shaping of a similar one in `models`. */
function editsToAdd<A extends string>(
  slot: Slot<A>,
  binding: Binding | undefined,
  models: Binding[],
): SlotEdit<A>[] {
  const { action, index, part, want } = slot;
  const edit = { ...slot, binding };
  if (typeof part === 'string')
    return [{ action, index, binding: emptyBindingFor(part, models) }, edit];
  if (want === 'button') return [edit];
  const model = models.find((each) => wantOf(each) === want && asShaped(each));
  if (model) return [{ action, index, binding: model }, edit];
  if (typeof binding !== 'string') return [edit];
  return [{ ...slot, binding: { ...asShaped(binding)!, deadzone: STICK_DEADZONE } }];
}

/**
 * A map with `binding` in the slot, or with the slot cleared. The slot keeps its shaping. A control
 * of the wrong kind is refused, and so is a swap that would put one somewhere else. Two slots of one
 * action always change places.
 */
export function rebindSlot<A extends string>(
  current: InputMapLike<A>,
  slot: Slot<NoInfer<A>>,
  binding: Binding | undefined,
  { conflict = 'allow', defaults }: RebindSlotOptions<NoInfer<A>> = {},
): Result<InputMap<A>> {
  checkOneOf('rebindSlot: conflict', conflict, ['allow', 'swap', 'replace']);
  const map = toInputMap(current, 'rebindSlot');
  const { action, index, part } = slot;
  const bindings = bindingsOf(map, action);
  const models = [...bindings, ...([defaults?.[action] ?? []].flat() as Binding[])];

  function swap(other: Slot<A>): SlotEdit<A> | undefined {
    const freed = slot.binding && bareOf(typeof part === 'number' ? bindings[index] : slot.binding);
    if (freed && fits(other, freed)) return { ...other, binding: freed };
    return freed && other.action !== action ? refuse(other, freed) : undefined;
  }

  return attempt(() => {
    if (binding && !fits(slot, binding)) refuse(slot, binding);
    const conflicts = binding ? slotConflicts(map, slot, binding) : [];
    return editSlots(map, [
      ...(index < bindings.length ? [{ ...slot, binding }] : editsToAdd(slot, binding, models)),
      ...resolveConflicts(conflicts, action, conflict, swap),
    ]);
  });
}
