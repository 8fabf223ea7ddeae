import { setPageTimeAndChance } from '../../determinism/scope.js';
import {
  performanceSwaps,
  temporalSwaps,
  timelineSwaps,
  type TemporalApi,
} from '../../determinism/stand-ins/clocks.js';
import { dateClassSwaps, dateSwaps, intlSwaps } from '../../determinism/stand-ins/dates.js';
import { cryptoSwaps, mathSwaps } from '../../determinism/stand-ins/random.js';
import type { PageParts } from '../page-parts.js';
import { patchGetter, watchMethod } from '../patch.js';

/** Frame-rate meters draw this. */
const MEMORY = { usedJSHeapSize: 1e7, totalJSHeapSize: 2e7, jsHeapSizeLimit: 2e9 };

/** Time, random numbers and `Math`, with the stand-ins of `deterministic`. */
export function takeOverClocks({ page, gate }: PageParts): void {
  const { Temporal } = globalThis as { Temporal?: TemporalApi };
  const swaps = [
    mathSwaps(),
    // A player's tokens and keys must not follow from the tape's seed.
    page.isShipped ? [] : cryptoSwaps(crypto),
    dateSwaps(Date),
    dateClassSwaps(Date),
    intlSwaps(Intl.DateTimeFormat),
    performanceSwaps(performance),
    timelineSwaps(document.timeline),
    Temporal ? temporalSwaps(Temporal) : [],
  ];
  for (const swap of swaps.flat()) swap.put();
  setPageTimeAndChance(page.time);
  if (page.isShipped)
    for (const key of ['getRandomValues', 'randomUUID'])
      watchMethod(Crypto.prototype, key, () => page.uses("crypto's random numbers"));
  patchGetter(performance, 'memory', () => MEMORY);

  const stamps = new WeakMap<Event, number>();
  const stamp = (event: Event): number => {
    if (!stamps.has(event)) stamps.set(event, page.time.onPage(page.time.earliest));
    return stamps.get(event)!;
  };
  gate.preparers.push(stamp);
  patchGetter(Event.prototype, 'timeStamp', stamp);
}
