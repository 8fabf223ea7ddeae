import { check } from '../core/support/check.js';

/** One pending timer of a `Timers`. */
export interface PendingTimer<Payload> {
  readonly id: number;
  readonly due: number;
  /** 0 if it fires once. */
  readonly period: number;
  readonly payload: Payload;
}

/**
 * Timers as plain data, to keep in the world. They are cloned, saved and checksummed with it, so they
 * seek fast and roll back exactly. Change them only through the functions that take them.
 */
export interface Timers<Payload> {
  /** The sum of what `advanceTimers` has been given. */
  time: number;
  nextId: number;
  /** The next one due is last. */
  readonly pending: PendingTimer<Payload>[];
}

/** Sixty advances of 1000 / 60 add up to a little under 1,000. */
const ROUNDING = 1e-6;

/**
 * Makes timers to keep in the world. In place of a callback each has a payload, which says what is to
 * happen. They count in the unit that `advanceTimers` is given, such as ticks or ms.
 *
 * ```ts
 * const world = { timers: createTimers<'spawn' | 'win'>() };
 * repeatTimer(world.timers, 30, 'spawn');
 * setTimer(world.timers, 3600, 'win');
 * // In step:
 * advanceTimers(world.timers, 1, (what) => (what === 'spawn' ? spawn(world) : win(world)));
 * ```
 */
export const createTimers = <Payload>(): Timers<Payload> => ({ time: 0, nextId: 1, pending: [] });

function checkTimers(place: string, timers: Timers<unknown>): void {
  if (!Array.isArray(timers?.pending))
    check(false, `${place}: the first argument`, 'from createTimers()', timers);
}

function checkSpan(place: string, span: number): void {
  check(Number.isFinite(span) && span >= 0, place, 'a finite number, at least 0', span);
}

/** Timers that are due together fire in the order in which they were queued. */
function enqueue<Payload>({ pending }: Timers<Payload>, timer: PendingTimer<Payload>): void {
  pending.splice(pending.findLastIndex(({ due }) => due > timer.due) + 1, 0, timer);
}

function add<Payload>(
  place: string,
  timers: Timers<Payload>,
  delay: number,
  period: number,
  payload: Payload,
): number {
  checkTimers(place, timers);
  check(typeof payload !== 'function', `${place}: the payload`, 'data', 'a function');
  const id = timers.nextId++;
  enqueue(timers, { id, due: timers.time + delay, period, payload });
  return id;
}

/** Fires once, after `delay`. Returns an id for `cancelTimer`, which is never 0. */
export function setTimer<Payload>(
  timers: Timers<Payload>,
  delay: number,
  payload: NoInfer<Payload>,
): number {
  checkSpan('setTimer: delay', delay);
  return add('setTimer', timers, delay, 0, payload);
}

/** Fires every `period`, without drift, until it is cancelled. Returns an id for `cancelTimer`. */
export function repeatTimer<Payload>(
  timers: Timers<Payload>,
  period: number,
  payload: NoInfer<Payload>,
): number {
  const isPeriod = Number.isFinite(period) && period >= 0.001;
  check(isPeriod, 'repeatTimer: period', 'a finite number, at least 0.001', period);
  return add('repeatTimer', timers, period, period, payload);
}

/** Returns whether the timer was still pending. */
export function cancelTimer(timers: Timers<unknown>, id: number): boolean {
  checkTimers('cancelTimer', timers);
  const index = timers.pending.findIndex((timer) => timer.id === id);
  if (index >= 0) timers.pending.splice(index, 1);
  return index >= 0;
}

/**
 * Moves the timers on by `elapsed`, and calls `onDue` for each that falls due, in order. Call it once
 * in each step. A timer that `onDue` cancels does not fire, and one that it sets waits for a later call.
 */
export function advanceTimers<Payload>(
  timers: Timers<Payload>,
  elapsed: number,
  onDue: (payload: Payload, id: number) => void,
): void {
  checkTimers('advanceTimers', timers);
  checkSpan('advanceTimers: elapsed', elapsed);
  check(typeof onDue === 'function', 'advanceTimers: onDue', 'a function', onDue);
  const { pending, nextId: firstNewId } = timers;
  const until = (timers.time += elapsed) + ROUNDING;
  for (;;) {
    const index = pending.findLastIndex(({ id }) => id < firstNewId);
    if (index < 0 || pending[index].due > until) return;
    const [timer] = pending.splice(index, 1);
    if (timer.period > 0) enqueue(timers, { ...timer, due: timer.due + timer.period });
    onDue(timer.payload, timer.id);
  }
}
