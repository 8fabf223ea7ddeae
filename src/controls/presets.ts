import type { Binding } from '../core/bindings/bindings.js';
import { type InputMap, type InputMapLike, toInputMap } from '../core/bindings/input-map.js';
import { listOf, mapLists, spliced } from '../core/players/key-bindings.js';
import { isSameList } from '../core/rebinding/binding-changes.js';
import { columnOf, COLUMNS, type ControlColumn } from '../core/rebinding/binding-kind.js';
import { bindingsOf } from '../core/rebinding/map-edits.js';

/** By name, the bindings that differ from the defaults. A preset is offered on each kind of device that it binds. */
export type Presets<A extends string = string> = Readonly<Record<string, Partial<InputMapLike<A>>>>;

export interface PresetStatus {
  readonly name: string;
  readonly column: ControlColumn;
  readonly isInUse: boolean;
}

export const inColumn = (bindings: readonly Binding[], column: ControlColumn): Binding[] =>
  bindings.filter((binding) => columnOf(binding) === column);

/** Throws for a preset that names an action which the map does not have. */
export function checkedPresets(presets: Presets, map: InputMap): Map<string, InputMap> {
  const checked = Object.entries(presets).map(([name, given]) => {
    const preset = toInputMap(given as InputMapLike, `The preset "${name}"`);
    for (const action of Object.keys(preset)) bindingsOf(map, action);
    return [name, preset] as const;
  });
  return new Map(checked);
}

/** The defaults, with the preset's bindings on one kind of device. */
export const mapOfPreset = (
  preset: InputMap,
  defaults: InputMap,
  column: ControlColumn,
): InputMap =>
  mapLists(defaults, (bindings, action) => {
    const own = inColumn(listOf(preset, action), column);
    return own.length > 0 ? spliced(bindings, (old) => columnOf(old) === column, own) : bindings;
  });

/** `map`, with the bindings of `source` wherever `isTaken` says so. The order is that of `source`. */
export const withColumnsOf = (
  map: InputMap,
  source: InputMap,
  isTaken: (action: string, column: ControlColumn) => boolean,
): InputMap =>
  mapLists(map, (bindings, action) => {
    const kept = COLUMNS.filter((column) => !isTaken(action, column));
    if (kept.length === COLUMNS.length) return bindings;
    return kept.reduce(
      (list, column) =>
        spliced(list, (old) => columnOf(old) === column, inColumn(bindings, column)),
      listOf(source, action),
    );
  });

export const isSameOn = (column: ControlColumn, map: InputMap, other: InputMap): boolean =>
  Object.keys(map).every((action) =>
    isSameList(inColumn(map[action], column), inColumn(listOf(other, action), column)),
  );
