import { asShaped } from '../bindings/action-options.js';
import { type Binding, type BindingPart, isChord, partsOf } from '../bindings/bindings.js';
import { toInputMap, type InputMap, type InputMapLike } from '../bindings/input-map.js';
import { withParts } from '../bindings/rebuild-binding.js';
import { STICK_DEADZONE } from '../bindings/shaping.js';
import { displayName } from '../controls/display-name.js';
import { attempt } from '../support/attempt.js';
import { checkOneOf } from '../support/check.js';
import { DataError, messageOf, quote, type Result } from '../support/result.js';
import {
  bareOf,
  type Direction,
  DIRECTIONS,
  emptyBindingFor,
  inPlaceOf,
  isPart,
  typeOf,
  wantOf,
} from './binding-kind.js';
import { bindingsOf, withLists } from './map-edits.js';
import type { RebindOptions } from './rebind.js';
import { slotsOverlapping } from './slot-index.js';
import type { Slot } from './slots.js';

export interface RebindSlotOptions<A extends string = string> extends RebindOptions {
  /** A stick or an axis that goes into an empty slot is shaped as these have it. */
  readonly defaults?: InputMapLike<A>;
}

const WANTED = { button: 'a key or a button', axis: 'an axis', stick: 'a stick' };

const nameOf = ({ action, part }: Slot): string =>
  quote(action) + (part === undefined ? '' : ` (${part})`);

function fits({ want, part }: Slot, binding: Binding): boolean {
  if (part !== undefined && !isPart(binding)) return false;
  const isPedal = !!asShaped(binding) && wantOf(binding) === 'button';
  return !!want && (wantOf(binding) === want || (want === 'axis' && isPedal));
}

const partIndexOf = (binding: Binding, part: Slot['part']): number =>
  typeof part === 'number' ? part : (DIRECTIONS[typeOf(binding)]?.indexOf(part!) ?? -1);

/** What the slot's binding would be as a whole with `to` in it, for a chord is one thing. */
function pressedAs(map: InputMap, { action, index, part }: Slot, to: Binding): Binding {
  const isInChord = typeof part === 'number' && isPart(to);
  return isInChord ? { type: 'chord', controls: partsOf(map[action][index]).with(part, to) } : to;
}

/** The other slots that the same press or move would work, each with its action and its part. */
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

/** One binding with its slots changed all at once, since two of them may be changing places. */
function edited(
  old: Binding | undefined,
  edits: readonly [Slot, Binding | undefined][],
  models: readonly Binding[],
): Binding[] {
  const [[{ part, want }, first]] = edits;
  if (part === undefined) {
    const model =
      old ??
      models.find((binding) => wantOf(binding) === want && want !== 'button' && asShaped(binding));
    if (!first) return [];
    if (model) return [inPlaceOf(model, first)];
    const isBareAnalog = typeof first === 'string' && want !== 'button';
    return [isBareAnalog ? { ...asShaped(first)!, deadzone: STICK_DEADZONE } : first];
  }
  const whole =
    old ??
    emptyBindingFor(
      part as Direction,
      models.find((binding) => partIndexOf(binding, part) >= 0),
    );
  const parts = [...partsOf(whole)];
  for (const [slot, to] of edits) {
    const at = partIndexOf(whole, slot.part);
    parts[at] = to ? (inPlaceOf(parts[at], to) as BindingPart) : 'Unbound';
  }
  const bound = parts.filter((each) => each !== 'Unbound');
  return bound.length > 0 ? [withParts(whole, isChord(whole) ? bound : parts)] : [];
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
  bindingsOf(map, slot.action);
  const refuse = (place: Slot, given: Binding): never => {
    const cause = place.want
      ? `needs ${WANTED[place.want]}, and ${displayName(given)} is not one`
      : 'cannot be rebound';
    throw new DataError('invalid', `${nameOf(place)} ${cause}.`);
  };

  return attempt(() => {
    if (binding && !fits(slot, binding)) refuse(slot, binding);
    const edits: [Slot<A>, Binding | undefined][] = [[slot, binding]];
    const given =
      slot.binding &&
      bareOf(typeof slot.part === 'number' ? map[slot.action][slot.index] : slot.binding);
    for (const other of binding ? slotConflicts(map, slot, binding) : []) {
      const isOwn = other.action === slot.action;
      if (conflict === 'allow' && !isOwn) continue;
      const swaps = given && (isOwn ? fits(other, given) : conflict === 'swap');
      if (swaps && !fits(other, given)) refuse(other, given);
      edits.push([other, swaps ? given : undefined]);
    }

    const lists = [...new Set(edits.map(([{ action }]) => action))].map((action) => {
      const models = [...map[action], ...([defaults?.[action] ?? []].flat() as Binding[])];
      const bindings = [...map[action], undefined].flatMap((old, index) => {
        const own = edits.filter(([place]) => place.action === action && place.index === index);
        try {
          return own.length > 0 ? edited(old, own, models) : (old ?? []);
        } catch (error) {
          throw new DataError('invalid', `${nameOf(own[0][0])}: ${messageOf(error)}`);
        }
      });
      return [action, bindings] as const;
    });
    return withLists(map, lists);
  });
}
