import { GameClock, ticks } from 'marblepad';
import { interval, take, timer, VirtualTimeScheduler } from 'rxjs';
import { describe, expect, it } from 'vitest';
import { collect } from '../support/lanes.js';

describe('GameClock', () => {
  it('sums fractions and shows the rounded sum', () => {
    const clock = new GameClock();
    const times = [0.4, 0.4, 0.4, 16.4].map((ms) => (clock.advanceBy(ms), clock.now()));
    expect(times).toEqual([0, 1, 1, 18]);
  });

  it('runs nothing in an advance that moves no whole millisecond, but announces it', () => {
    const clock = new GameClock();
    const [fired, advances] = [collect(timer(0, clock)), collect(clock.advancing$)];
    clock.advanceBy(0);
    clock.advanceBy(0.2);
    expect([fired.length, advances.length]).toEqual([0, 2]);
    clock.advanceBy(0.3);
    expect(fired).toEqual([0]);
  });

  it('runs timers at their own times, the earlier scheduled first, and stops at the limit', () => {
    const [clock, log] = [new GameClock(), []];
    for (const [name, delay] of Object.entries({ a: 7, b: 3, c: 7, d: 11, e: -5, f: NaN })) {
      clock.schedule(() => log.push(`${name}${clock.now()}`), delay);
    }
    clock.advanceTo(10);
    expect([log, clock.now()]).toEqual([['e0', 'b3', 'a7', 'c7'], 10]);
  });

  it('loses no timer when one throws', () => {
    const clock = new GameClock();
    clock.schedule(() => {
      throw new Error('broken');
    }, 1);
    const fired = collect(interval(2, clock));
    expect(() => clock.advanceBy(4)).toThrow('broken');
    clock.advanceBy(2);
    expect(fired).toEqual([0, 1, 2]);
  });

  it('runs a stock interval for ten hours in constant memory, and unsubscribes', () => {
    const clock = new GameClock();
    let count = 0;
    const subscription = interval(16, clock).subscribe(() => count++);
    globalThis.gc();
    const before = process.memoryUsage().heapUsed;
    clock.advanceBy(36_000_000);
    globalThis.gc();
    expect(process.memoryUsage().heapUsed - before).toBeLessThan(2e6);
    subscription.unsubscribe();
    expect([count, clock.actions]).toEqual([2_250_000, []]);
  });

  it('refuses to advance from inside an advance', () => {
    const clock = new GameClock();
    clock.schedule(() => clock.advanceBy(1), 1);
    expect(() => clock.advanceBy(5)).toThrow('from inside an advance');
  });
});

describe('ticks', () => {
  it('come at the rounded times, counted from subscription', () => {
    const [clock, times] = [new GameClock(), []];
    clock.advanceBy(5);
    ticks(60, clock).subscribe((tick) => times.push([tick, clock.now()]));
    clock.advanceBy(70);
    expect(times).toEqual([
      [1, 22],
      [2, 38],
      [3, 55],
      [4, 72],
    ]);
  });

  it('run for an hour on a stock scheduler without drift or a stack overflow', () => {
    const scheduler = new VirtualTimeScheduler();
    const seen = collect(ticks(60, scheduler).pipe(take(216_000)));
    scheduler.flush();
    expect([seen.at(-1), scheduler.now()]).toEqual([216_000, 3_600_000]);
  });
});
