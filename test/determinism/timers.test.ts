import fc from 'fast-check';
import {
  advanceTimers,
  cancelTimer,
  createTimers,
  repeatTimer,
  setTimer,
} from 'marblepad/determinism';
import * as pad from 'marblepad';
import { describe, expect, it } from 'vitest';
import { forAll } from '../support/properties.js';

/** Each payload with the number of the advance in which it fired. */
function fired(timers, count, elapsed = 1, onDue?) {
  const log = [];
  for (let n = 1; n <= count; n++)
    advanceTimers(
      timers,
      elapsed,
      (payload, id) => (log.push(`${payload}@${n}`), onDue?.(payload, id)),
    );
  return log;
}

describe('timers that are data', () => {
  it('fire once or again and again, in order, unless they are cancelled', () => {
    const timers = createTimers();
    repeatTimer(timers, 2, 'beat');
    const once = setTimer(timers, 2, 'once');
    setTimer(timers, 0, 'now');
    expect(cancelTimer(timers, setTimer(timers, 3, 'never'))).toBe(true);
    expect(fired(timers, 5)).toEqual(['now@1', 'beat@2', 'once@2', 'beat@4']);
    expect([cancelTimer(timers, once), timers.pending.length]).toEqual([false, 1]);
  });

  it.each([
    [1000 / 60, 1000],
    [1 / 60, 1],
    [1, 60],
  ])('count in any unit without drift: %d a tick', (elapsed, second) => {
    const timers = createTimers();
    repeatTimer(timers, second, 's');
    expect(fired(timers, 36_000, elapsed)).toEqual(
      Array.from({ length: 600 }, (_, n) => `s@${60 * (n + 1)}`),
    );
  });

  it('catch up in a long tick', () => {
    const timers = createTimers();
    repeatTimer(timers, 10, 'a');
    setTimer(timers, 25, 'b');
    expect(fired(timers, 1, 35)).toEqual(['a@1', 'a@1', 'b@1', 'a@1']);
  });

  it('let a handler cancel itself or another, and set one for the next tick', () => {
    const timers = createTimers();
    repeatTimer(timers, 1, 'first');
    const second = setTimer(timers, 1, 'second');
    const onDue = (_, id) => [
      cancelTimer(timers, id),
      cancelTimer(timers, second),
      setTimer(timers, 0, 'next'),
    ];
    expect(fired(timers, 3, 1, onDue)).toEqual(['first@1', 'next@2', 'next@3']);
  });

  it('go on alike after structuredClone or JSON', () => {
    const timer = fc.tuple(fc.boolean(), fc.integer({ min: 1, max: 20 }));
    forAll([fc.array(timer), fc.nat(30)], (list, before) => {
      const timers = createTimers();
      list.forEach(([repeats, delay], n) => (repeats ? repeatTimer : setTimer)(timers, delay, n));
      fired(timers, before);
      const copies = [structuredClone(timers), JSON.parse(JSON.stringify(timers))];
      const expected = list.flatMap(([repeats, delay], n) =>
        Array.from({ length: 30 }, (_, at) => at + 1)
          .filter((at) => (repeats ? (before + at) % delay === 0 : before + at === delay))
          .map((at) => `${n}@${at}`),
      );
      const log = fired(timers, 30);
      expect([...log].sort()).toEqual(expected.sort());
      for (const copy of copies) expect(fired(copy, 30)).toEqual(log);
    });
  });

  it('are covered by a checksum', () => {
    const hashOf = ([delay, payload]) => {
      const [timers, tape] = [createTimers(), pad.memoryTape()];
      setTimer(timers, delay, payload);
      tape.start(() => 0);
      tape.checksum(0, { timers });
      return tape.recording().checksums[0].hash;
    };
    expect(
      new Set(
        [
          [1, 'a'],
          [1, 'a'],
          [2, 'a'],
          [1, 'b'],
        ].map(hashOf),
      ).size,
    ).toBe(3);
  });

  it.each([
    [() => setTimer(createTimers(), 5, () => {}), 'setTimer: the payload must be data'],
    [() => setTimer(createTimers(), NaN, 'a'), 'setTimer: delay must be'],
    [() => setTimer({}, 1, 'a'), 'must be from createTimers()'],
    [() => repeatTimer(createTimers(), 0, 'a'), 'repeatTimer: period must be'],
    [() => advanceTimers(createTimers(), undefined, () => {}), 'advanceTimers: elapsed must be'],
    [() => advanceTimers(createTimers(), 1), 'advanceTimers: onDue must be'],
  ])('name a misuse: %#', (misuse, message) => expect(misuse).toThrow(message));
});
