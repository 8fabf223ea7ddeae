// Cuts an excerpt into pieces that one test can hold.

import { isFiller, skip, type Excerpt, type Happening } from './history.js';
import type { LayerView } from './layer-views.js';

const byName = (a: LayerView, b: LayerView): number => (a.name < b.name ? -1 : 1);

const definitionsOf = (layers: readonly LayerView[]): string =>
  JSON.stringify(layers.map((layer) => ({ ...layer, isActive: false })).sort(byName));

/** A release alone proves nothing that the test of its press has not. */
const startsAction = (happening: Happening): boolean =>
  !!happening.play && 'event' in happening && happening.event.value !== 0;

/** The happenings from `from` up to `to`, less what comes before and after their play. */
function playBetween(excerpt: Excerpt, from: number, to: number): Excerpt[] {
  const part = excerpt.happenings.slice(from, to);
  if (!part.some(startsAction)) return [];
  const first = part.findIndex(({ play }) => play);
  const last = part.findLastIndex(({ play }) => play);
  return [{ ...skip(excerpt, from + first), happenings: part.slice(first, last + 1) }];
}

/** A test has one set of bindings, so this gives a piece for each set that was played with. */
export function byBindings(excerpt: Excerpt): Excerpt[] {
  const pieces: Excerpt[] = [];
  let known = definitionsOf(excerpt.layers);
  let from = 0;
  excerpt.happenings.forEach((happening, index) => {
    if ('event' in happening || definitionsOf(happening.layers) === known) return;
    pieces.push(...playBetween(excerpt, from, index));
    known = definitionsOf(happening.layers);
    from = index + 1;
  });
  return [...pieces, ...playBetween(excerpt, from, excerpt.happenings.length)];
}

/** For input that is too rich for a diagram: drops the oldest quarter of the filler, or else of everything. */
export function shortened(excerpt: Excerpt): Excerpt {
  const { happenings } = excerpt;
  const filler = happenings.filter(isFiller);
  if (filler.length === 0) return skip(excerpt, Math.ceil(happenings.length / 4));
  const dropped = new Set(filler.slice(0, Math.ceil(filler.length / 4)));
  return { ...excerpt, happenings: happenings.filter((happening) => !dropped.has(happening)) };
}
