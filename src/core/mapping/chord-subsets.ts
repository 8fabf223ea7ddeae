import type { BindingReader } from './binding-reader.js';
import type { PartReader } from './part-reader.js';

/** A part of a shorter binding that a chord suppresses. */
export type Subset = readonly [binding: BindingReader, part: PartReader];

const overlap = (a: PartReader, b: PartReader): boolean =>
  a.sources.includes(b.control) || b.sources.includes(a.control);

/** Finds a chord's strict subsets among the bindings that share a control with it. */
export function subsetsOf(chord: BindingReader, neighbours: Iterable<BindingReader>): Subset[] {
  const subsets: Subset[] = [];
  for (const binding of neighbours) {
    const shared = binding.parts.filter((part) => chord.parts.some((own) => overlap(own, part)));
    const size = binding.type === 'chord' ? binding.parts.length : 1;
    if (size < chord.parts.length && shared.length >= size) {
      for (const part of shared) subsets.push([binding, part]);
    }
  }
  return subsets;
}

/** Mutes the subsets of a chord that is down, until they are pressed again. */
export function suppress(subsets: readonly Subset[], now: number): void {
  for (const [binding, part] of subsets) {
    // A press that completes the chord never reached the binding, so the rest of it may stay.
    if (part.downAt && part.downAt < now && (binding.value || binding.type !== 'chord')) {
      binding.cancel(now);
      binding.isSuppressed = true;
    }
    binding.mute(part, now);
    binding.read(now);
  }
}
