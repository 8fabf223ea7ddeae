import type { ActionEvent } from '../events/events.js';

interface Run {
  readonly count: number;
  readonly time: number;
  readonly press: ActionEvent;
}

const isSameWay = (a: ActionEvent, b: ActionEvent): boolean =>
  (a.x ?? a.value) * (b.x ?? b.value) + (a.y ?? 0) * (b.y ?? 0) > 0;

/** The state machine behind `multiTap`. */
export class TapCounter {
  private readonly runs = new Map<string, Run>();

  constructor(
    private readonly count: number,
    private readonly window: number,
  ) {}

  /** Whether the event completes a run of taps. */
  completes(event: ActionEvent, time: number): boolean {
    if (event.cancelled) this.runs.delete(event.action);
    if (event.phase !== 'press') return false;
    const run = this.runs.get(event.action);
    const goesOn = run && time - run.time < this.window && isSameWay(run.press, event);
    const count = goesOn ? run.count + 1 : 1;
    if (count === this.count) return this.runs.delete(event.action);
    this.runs.set(event.action, { count, time, press: event });
    return false;
  }
}
