import type { RawInput } from '../core/events/events.js';
import { Holdings } from '../core/events/holdings.js';
import type { LayerView } from './layer-views.js';

export type Happening = { readonly time: number } & (
  { readonly event: RawInput } | { readonly layers: readonly LayerView[] }
);

/** What came in lately, and how things stood before it. */
export interface Excerpt {
  readonly layers: readonly LayerView[];
  readonly held: readonly RawInput[];
  readonly happenings: readonly Happening[];
}

export const MOST_HAPPENINGS = 2000;

/** The last seconds of input. What is older is folded into a starting point. */
export class History {
  private layers: readonly LayerView[] = [];
  private readonly holdings = new Holdings<RawInput>();
  private readonly happenings: Happening[] = [];

  constructor(private readonly span: number) {}

  add(happening: Happening): void {
    this.happenings.push(happening);
    this.forgetBefore(happening.time - this.span);
  }

  forgetBefore(time: number): void {
    const { happenings } = this;
    while (happenings.length > MOST_HAPPENINGS || happenings[0]?.time < time) {
      const [oldest] = happenings.splice(0, 1);
      if ('event' in oldest) this.holdings.track(oldest.event);
      else this.layers = oldest.layers;
    }
  }

  excerpt(now: number): Excerpt {
    this.forgetBefore(now - this.span);
    return { layers: this.layers, held: this.holdings.held(), happenings: [...this.happenings] };
  }
}

/** The same excerpt, starting `count` happenings later. */
export function skip({ layers, held, happenings }: Excerpt, count: number): Excerpt {
  const history = new History(Infinity);
  const start = [{ layers }, ...held.map((event) => ({ event })), ...happenings.slice(0, count)];
  for (const happening of start) history.add({ ...happening, time: 0 });
  history.forgetBefore(1);
  return { ...history.excerpt(0), happenings: happenings.slice(count) };
}
