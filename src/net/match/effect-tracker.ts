import type { EffectEvent } from '../types.js';

interface Entry<Effect> {
  readonly key: unknown;
  readonly effect: Effect;
  /** Its index among the effects of the tick's latest run, or −1 if that run did not have it. */
  index: number;
}

/** Bounds the queue in a tab that is hidden for long. The oldest events are dropped. */
const MAX_QUEUED_EVENTS = 65_536;

/** Tracks each effect as rollbacks run its tick again. An effect is withdrawn only once the tick is final, so it never starts twice. */
export class EffectTracker<Effect> {
  events: EffectEvent<Effect>[] = [];
  private readonly byTick = new Map<number, Entry<Effect>[]>();

  record(tick: number, effects: readonly Effect[]): void {
    const entries = this.byTick.get(tick) ?? [];
    for (const entry of entries) entry.index = -1;
    effects.forEach((effect, index) => {
      const key = (effect as { id?: unknown } | undefined)?.id ?? JSON.stringify(effect);
      const found = entries.findIndex((entry) => entry.index < 0 && entry.key === key);
      entries[found < 0 ? entries.length : found] = { key, effect, index };
      if (found < 0) this.events.push({ type: 'started', tick, effect });
    });
    if (entries.length > 0) this.byTick.set(tick, entries);
  }

  /** Withdraws the effects of guessed ticks that lie beyond the end of the game. */
  withdrawRest(): void {
    for (const tick of [...this.byTick.keys()].sort((a, b) => a - b)) {
      this.record(tick, []);
      this.confirm(tick);
    }
  }

  confirm(tick: number): void {
    for (const { effect, index } of this.byTick.get(tick)?.sort((a, b) => a.index - b.index) ?? [])
      this.events.push({ type: index < 0 ? 'withdrawn' : 'confirmed', tick, effect });
    this.byTick.delete(tick);
    if (this.events.length > 2 * MAX_QUEUED_EVENTS) this.events.splice(0, MAX_QUEUED_EVENTS);
  }
}
