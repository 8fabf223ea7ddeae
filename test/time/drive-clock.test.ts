import { createController, driveClock, GameClock, ticks } from 'marblepad';
import { describe, expect, it } from 'vitest';
import { standInTab } from '../support/tab.js';

function drive(times, options?) {
  const [advances, tab] = [[], standInTab()];
  const subscription = driveClock({ advanceBy: (ms) => advances.push(ms) }, options);
  times.forEach(tab.frameAt);
  subscription.unsubscribe();
  return { advances, requests: tab.frames };
}

it('advances by each frame, caps a stall, never goes back, and stops when unsubscribed', () => {
  const { advances, requests } = drive([500, 516, 9000, 8990, 9000]);
  expect([advances, requests.size]).toEqual([[0, 16, 100, 0, 10], 0]);
});

it('takes another cap and a speed', () => {
  expect(drive([0, 10, 90], { maxStep: 40, speed: () => 0.5 }).advances).toEqual([0, 5, 20]);
});

it('says what to do where there are no frames', () => {
  expect(() => driveClock({ advanceBy() {} })).toThrow('call advanceBy(ms) yourself');
});

describe.each([
  [
    'driveClock',
    (fps, onTick) => {
      const clock = new GameClock();
      clock.advanceBy(7);
      ticks(10, clock).subscribe();
      ticks(fps, clock).subscribe(onTick);
      driveClock(clock);
    },
  ],
  [
    'a controller',
    (fps, onTick) => {
      const controller = createController({}, { fps });
      controller.onTick(onTick);
      controller.run();
    },
  ],
])('%s', (_, start) => {
  /** How many ticks each frame of a minute held. */
  function countsAt(hertz, fps, grain) {
    let [count, seed] = [0, 1];
    const { frameAt } = standInTab();
    start(fps, () => count++);
    return Array.from({ length: Math.round(60 * hertz) }, (_, frame) => {
      seed = (seed * 16807) % 2147483647;
      count = 0;
      frameAt(Math.floor((1000 + (frame * 1000) / hertz) / grain + seed / 2147483647) * grain);
      return count;
    }).slice(1);
  }

  it.each([
    [59.94, 60],
    [60, 60],
    [60.05, 60],
    [119.88, 60],
    [120, 60],
    [239.76, 60],
    [29.97, 60],
    [59.94, 30],
    [143.9, 72],
  ])('keeps the ticks even at %d Hz and %d ticks a second', (hertz, fps) => {
    for (const grain of [0.1, 1]) {
      const counts = countsAt(hertz, fps, grain);
      const [every, each] = [
        Math.max(Math.round(hertz / fps), 1),
        Math.max(Math.round(fps / hertz), 1),
      ];
      const ticked = counts.flatMap((count, frame) => (count ? frame : []));
      const uneven = ticked.filter(
        (frame, at) => counts[frame] !== each || (at && frame - ticked[at - 1] !== every),
      );
      // The rates' difference must be made up for, a frame at a time.
      expect(uneven.length).toBeLessThanOrEqual(
        Math.max(10, 1.2 * 60 * Math.abs(hertz - (fps * every) / each)),
      );
      expect(Math.abs(counts.reduce((a, b) => a + b) - 60 * fps)).toBeLessThanOrEqual(3);
    }
  });
});
