import { expect, it } from 'vitest';
import { isFps, tickAt, timeOfTick } from '../../src/core/frames/tick-time.js';

it.each([60, 59.94, 400, 1000, 7])(
  'finds the last tick at or before each time, at %d a second',
  (fps) => {
    const wrong = Array.from({ length: 3000 }, (_, time) => time).filter((time) => {
      const tick = tickAt(time, fps);
      return !(timeOfTick(tick, fps) <= time && timeOfTick(tick + 1, fps) > time);
    });
    expect(wrong).toEqual([]);
  },
);

it.each([60, 59.94, 400, 2000 / 3, 0.001])('rounds as stored tapes need, at %d a second', (fps) => {
  const ticks = [0, 2 ** 31].flatMap((from) => Array.from({ length: 3000 }, (_, n) => from + n));
  expect(ticks.filter((tick) => timeOfTick(tick, fps) !== Math.round((tick * 1000) / fps))).toEqual(
    [],
  );
});

it('takes rates from 0.001 to 1000', () => {
  expect([0.0009, 0.001, 1000, 1001].map(isFps)).toEqual([false, true, true, false]);
});
