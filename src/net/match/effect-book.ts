import type { EffectEvent } from '../types.js';

interface Entry<Effect> {
  readonly key: unknown;
  readonly effect: Effect;
  /** Its place among the effects of the tick's latest run, or −1 if that run did not have it. */
  place: number;
}

/** In a tab that is hidden for long, older news than this is dropped. */
const MOST_NEWS = 65_536;

/** Follows each effect through the runs of its tick. It is withdrawn only once the tick is final, so it never starts twice. */
export class EffectBook<Effect> {
  news: EffectEvent<Effect>[] = [];
  private readonly byTick = new Map<number, Entry<Effect>[]>();

  ran(tick: number, effects: readonly Effect[]): void {
    const entries = this.byTick.get(tick) ?? [];
    for (const entry of entries) entry.place = -1;
    effects.forEach((effect, place) => {
      const key = (effect as { id?: unknown } | undefined)?.id ?? JSON.stringify(effect);
      const index = entries.findIndex((entry) => entry.place < 0 && entry.key === key);
      entries[index < 0 ? entries.length : index] = { key, effect, place };
      if (index < 0) this.news.push({ type: 'started', tick, effect });
    });
    if (entries.length > 0) this.byTick.set(tick, entries);
  }

  confirm(tick: number): void {
    for (const { effect, place } of this.byTick.get(tick)?.sort((a, b) => a.place - b.place) ?? [])
      this.news.push({ type: place < 0 ? 'withdrawn' : 'confirmed', tick, effect });
    this.byTick.delete(tick);
    if (this.news.length > 2 * MOST_NEWS) this.news.splice(0, MOST_NEWS);
  }
}
