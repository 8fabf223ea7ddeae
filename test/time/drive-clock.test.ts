import { driveClock } from 'marblepad';
import { afterEach, expect, it, vi } from 'vitest';

function drive(times, options?) {
  const [advances, requests] = [[], new Set()];
  vi.stubGlobal('requestAnimationFrame', (callback) => requests.add(callback) && callback);
  vi.stubGlobal('cancelAnimationFrame', (callback) => requests.delete(callback));
  const subscription = driveClock({ advanceBy: (ms) => advances.push(ms) }, options);
  for (const time of times) {
    for (const callback of [...requests]) if (requests.delete(callback)) callback(time);
  }
  subscription.unsubscribe();
  return { advances, requests };
}

afterEach(() => vi.unstubAllGlobals());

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
