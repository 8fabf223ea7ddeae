import { motionSinceTick, unseenMotion } from 'marblepad';
import { marbleTest } from 'marblepad/marbles';
import { expect, it } from 'vitest';
import { rig } from '../support/rig.js';

it('sums the motion that no tick has shown', () =>
  marbleTest(({ hot, expectObservable }) => {
    const move = (action, x) => ({ action, value: x, x, y: 0, delta: true });
    const events = { a: move('look', 3), b: move('zoom', 9), c: { action: 'look', value: 1 } };
    const sums$ = hot('-abac----a-', events).pipe(motionSinceTick('look', hot('-----t-t--t')));
    expectObservable(sums$).toBe('-3-6-0---30', {
      3: { x: 3, y: 0 },
      6: { x: 6, y: 0 },
      0: { x: 0, y: 0 },
    });
  }));

it("turns a controller's camera at every frame of 144 as far as the hand has moved, but not in a pause", () => {
  const { devices, input } = rig();
  let yaw = 0;
  input.onTick((state) => (yaw += state.delta('look').x));
  const frame = () => {
    devices.moveMouse(2, 0);
    input.update(1000 / 144);
    return yaw + unseenMotion(input, 'look').x;
  };
  expect(Array.from({ length: 8 }, frame)).toEqual([2, 4, 6, 8, 10, 12, 14, 16]);
  input.pause();
  expect(Array.from({ length: 4 }, frame)).toEqual([16, 16, 16, 16]);
  input.resume();
  expect(Array.from({ length: 3 }, frame)).toEqual([18, 20, 22]);
});
