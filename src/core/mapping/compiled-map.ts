import type { InputMap } from '../bindings/input-map.js';
import { subsetsByChord, type Subset } from './chord-subsets.js';
import { compileBinding, type CompiledBinding } from './compiled-binding.js';

/** Everything that an event of one control can touch, in the map's order. */
export interface ControlUses {
  readonly bindings: CompiledBinding[];
  readonly chords: [chord: CompiledBinding, subsets: readonly Subset[]][];
  /** Those of `bindings`, and those that `chords` can suppress. */
  readonly actions: string[];
}

/** All that follows from a map alone. It holds no state, so every run of the map shares it. */
export interface CompiledMap {
  readonly actions: ReadonlyMap<string, readonly CompiledBinding[]>;
  readonly uses: ReadonlyMap<string, ControlUses>;
  /** The bindings that a chord can suppress. */
  readonly subsets: ReadonlySet<CompiledBinding>;
}

/** In characters of JSON: about fifty maps of 32 actions, or 5 MB once compiled. */
const MOST_CACHED = 100_000;

/** By content, since each tape has its own copy of a map, and a game may change its map in place. */
const cache = /* @__PURE__ */ new Map<string, CompiledMap>();
let cachedLength = 0;

/** Compiles a map, unless it is among the most recently used. */
export function compiledMap(map: InputMap, suppressSubsets: boolean): CompiledMap {
  const key = JSON.stringify([map, suppressSubsets]);
  const compiled = cache.get(key) ?? compile(...(JSON.parse(key) as [InputMap, boolean]));
  if (!cache.delete(key)) cachedLength += key.length;
  cache.set(key, compiled);
  for (const oldest of cache.keys()) {
    if (cachedLength <= MOST_CACHED || oldest === key) break;
    cache.delete(oldest);
    cachedLength -= oldest.length;
  }
  return compiled;
}

export const noUses = (): ControlUses => ({ bindings: [], chords: [], actions: [] });

function compile(map: InputMap, suppressSubsets: boolean): CompiledMap {
  const actions = new Map(
    Object.entries(map).map(([action, list]) => [
      action,
      list.map((binding, index) => compileBinding(binding, action, index)),
    ]),
  );
  const bindings = [...actions.values()].flat();
  const uses = new Map<string, ControlUses>();
  for (const binding of bindings) {
    for (const control of binding.controls) {
      if (!uses.has(control)) uses.set(control, noUses());
      uses.get(control)!.bindings.push(binding);
    }
  }

  /** By binding, the controls of the chords that suppress it. */
  const suppressors = new Map<CompiledBinding, string[]>();
  const countUses = (control: string): number => uses.get(control)!.bindings.length;
  for (const [chord, subsets] of suppressSubsets ? subsetsByChord(bindings, countUses) : []) {
    for (const control of chord.controls) uses.get(control)!.chords.push([chord, subsets]);
    for (const [subset] of subsets) {
      if (!suppressors.has(subset)) suppressors.set(subset, []);
      suppressors.get(subset)!.push(...chord.controls);
    }
  }

  for (const binding of bindings) {
    for (const control of [...binding.controls, ...(suppressors.get(binding) ?? [])]) {
      const touched = uses.get(control)!.actions;
      if (touched.at(-1) !== binding.action) touched.push(binding.action);
    }
  }
  return { actions, uses, subsets: new Set(suppressors.keys()) };
}
