import { type Binding, bindingKey, isChord, partsOf } from '../bindings/bindings.js';
import type { InputMapLike } from '../bindings/input-map.js';
import {
  columnOf,
  type ControlColumn,
  type Direction,
  directionsOf,
  typeOf,
  type Wanted,
  wantOf,
} from './binding-kind.js';
import { bindingsOf } from './map-edits.js';

/** One place in a map where a player can put a control. It belongs to the map that it came from. */
export interface Slot<A extends string = string> {
  readonly action: A;
  /** Which of the action's bindings. One past the last adds a binding. */
  readonly index: number;
  /** A direction of an axis or a vector, or a position in a chord. Absent for a whole binding. */
  readonly part?: Direction | number;
  readonly column: ControlColumn;
  /** What is there. Absent in an empty slot. */
  readonly binding?: Binding;
  /** What to capture for it. Absent for motion and positions, which cannot be rebound. */
  readonly want?: Wanted;
  /** Of a chord, the slot of each control. */
  readonly parts?: readonly Slot<A>[];
}

/** One line of a controls menu: an action, or one direction of it. */
export interface ControlRow<A extends string = string> extends Readonly<
  Record<ControlColumn, readonly Slot<A>[]>
> {
  readonly action: A;
  readonly part?: Direction;
  /** Whether the action's bindings differ from its defaults. */
  readonly isChanged: boolean;
}

function slotsOfBinding<A extends string>(action: A, binding: Binding, index: number): Slot<A>[] {
  const column = columnOf(binding);
  const directions = directionsOf(binding);
  const parts = partsOf(binding).map((part, at): Slot<A> => ({
    action,
    index,
    part: directions?.[at] ?? at,
    ...(part === 'Unbound' ? { column } : { column: columnOf(part), binding: part }),
    want: directions ? 'button' : wantOf(part),
  }));
  if (directions) return parts;
  return [
    { action, index, column, binding, want: wantOf(binding), ...(isChord(binding) && { parts }) },
  ];
}

/** Every slot that the map's bindings have. */
export const slotsOf = <A extends string>(map: InputMapLike<A>): Slot<A>[] =>
  (Object.keys(map) as A[]).flatMap((action) =>
    bindingsOf(map, action).flatMap((binding, index) => slotsOfBinding(action, binding, index)),
  );

/** The kind of control that an action takes: a stick if any binding is one, else an axis, else a button. */
export function wantOfAction(bindings: readonly Binding[]): Wanted | undefined {
  const wants = bindings.map(wantOf);
  return (
    (['stick', 'axis', 'button'] as const).find((want) => wants.includes(want)) ??
    (wants.length > 0 ? undefined : 'button')
  );
}

function rowsOfAction<A extends string>(
  action: A,
  bindings: readonly Binding[],
  defaults: readonly Binding[],
): ControlRow<A>[] {
  const known = [...bindings, ...defaults];
  const want = wantOfAction(known);
  const slots = bindings.flatMap((binding, index) => slotsOfBinding(action, binding, index));
  const has = (type: string): boolean => known.some((binding) => typeOf(binding) === type);
  // Keys are offered for every axis and stick, except for a camera that the mouse turns.
  const offersKeys = known.every(wantOf);
  const directions: (Direction | undefined)[] = [undefined];
  if (has('vector') || (want === 'stick' && offersKeys))
    directions.push('up', 'left', 'down', 'right');
  if (has('axis') || (want === 'axis' && offersKeys)) directions.push('negative', 'positive');

  const isChanged = bindings.map(bindingKey).join() !== defaults.map(bindingKey).join();
  return directions.map((part) => {
    const inColumn = (column: ControlColumn): Slot<A>[] => {
      const found = slots.filter((slot) => slot.part === part && slot.column === column);
      const wanted = part ? 'button' : want;
      const canAdd =
        column === 'touch'
          ? !part && found.length === 0 && defaults.some((binding) => columnOf(binding) === 'touch')
          : wanted === 'button' || column === 'pad';
      if (!wanted || !canAdd || found.some(({ binding }) => !binding)) return found;
      return [
        ...found,
        { action, index: bindings.length, ...(part && { part }), column, want: wanted },
      ];
    };
    return {
      action,
      ...(part && { part }),
      isChanged,
      keyboard: inColumn('keyboard'),
      pad: inColumn('pad'),
      touch: inColumn('touch'),
    };
  });
}

/**
 * A map as the rows of a controls menu: each action, and under it each of its directions. Where
 * another binding makes sense, a column ends with an empty slot.
 */
export function controlRows<A extends string>(
  map: InputMapLike<A>,
  defaults: InputMapLike<NoInfer<A>> = map,
): ControlRow<A>[] {
  return (Object.keys(map) as A[]).flatMap((action) =>
    rowsOfAction(
      action,
      bindingsOf(map, action),
      Object.hasOwn(defaults, action) ? bindingsOf(defaults, action) : [],
    ),
  );
}
