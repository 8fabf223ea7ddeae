import { isChord } from '../bindings/bindings.js';
import type { CompiledBinding, CompiledPart } from './compiled-binding.js';

/** A shorter binding that a chord suppresses, and the index of a part that the two share. */
export type Subset = readonly [binding: CompiledBinding, part: number];

const overlap = (a: CompiledPart, b: CompiledPart): boolean =>
  a.sources.includes(b.control) || b.sources.includes(a.control);

function subsetsOf(chord: CompiledBinding, neighbours: Iterable<CompiledBinding>): Subset[] {
  return [...neighbours].flatMap((binding) => {
    const shared = binding.parts.flatMap((part, index): Subset[] =>
      chord.parts.some((own) => overlap(own, part)) ? [[binding, index]] : [],
    );
    const size = isChord(binding.source) ? binding.parts.length : 1;
    return size < chord.parts.length && shared.length >= size ? shared : [];
  });
}

/** Each chord with its strict subsets. `countUses` says how many bindings hear a control. */
export function subsetsByChord(
  bindings: readonly CompiledBinding[],
  countUses: (control: string) => number,
): [CompiledBinding, Subset[]][] {
  // A chord is a subset only with all its parts. Listing it under the rarest keeps many Ctrl chords linear.
  const rarer = (a: CompiledPart, b: CompiledPart): CompiledPart =>
    countUses(b.control) < countUses(a.control) ? b : a;
  const candidates = new Map<string, CompiledBinding[]>();
  for (const binding of bindings) {
    const listed = isChord(binding.source) ? binding.parts.reduce(rarer).sources : binding.controls;
    for (const control of listed) {
      if (!candidates.has(control)) candidates.set(control, []);
      candidates.get(control)!.push(binding);
    }
  }
  const chords = bindings.filter(({ source }) => isChord(source));
  return chords.map((chord) => {
    const neighbours = chord.controls.flatMap((control) => candidates.get(control) ?? []);
    return [chord, subsetsOf(chord, new Set(neighbours))];
  });
}
