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

/** Enough for every input state and player of a game. A map that drops out is compiled again. */
const MOST_CACHED = 64;

/** By content, since each tape has its own copy of a map, and a game may change its map in place. */
const cache = /* @__PURE__ */ new Map<string, CompiledMap>();

/** Compiles a map, unless it is among the most recently used. */
export function compiledMap(map: InputMap, suppressSubsets: boolean): CompiledMap {
  const key = JSON.stringify([map, suppressSubsets]);
  const compiled = cache.get(key) ?? compile(...(JSON.parse(key) as [InputMap, boolean]));
  cache.delete(key);
  cache.set(key, compiled);
  if (cache.size > MOST_CACHED) cache.delete(cache.keys().next().value!);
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
