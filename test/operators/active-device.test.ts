import { activeDevice, inputMap } from 'marblepad';
import { marbleTest } from 'marblepad/marbles';
import { describe, it } from 'vitest';

const map = inputMap({
  jump: ['Space', 'Shift', 'PadSouth'],
  steer: 'PadLeftX',
  lift: 'PadRightY',
  look: 'MouseMove',
  aim: 'MousePosition',
});
const devices = {
  k: { device: 'keyboard' },
  g: { device: 'pad0' },
  v: { device: 'pad0', id: 'Virtual pad' },
};
const reports = (text, marble, options?) =>
  marbleTest(({ raw, expectObservable }) => {
    const raw$ = raw(`tick --t--t--t--t--t\n${text}`);
    expectObservable(raw$.pipe(activeDevice(map, raw$.tick$, options))).toBe(marble, devices);
  });

describe('activeDevice', () => {
  it('follows the last device used, and keeps it through idleness', () =>
    reports('ShiftLeft pr----------p\nPadSouth ------pr-p', '--k-----g-----k'));

  it('lets keyboard and mouse win over a pad within a tick', () =>
    reports('PadSouth -p-r--pr-p\nMouseMove a---------a\na = [1, 0] delta', '--k-----g--k'));

  it('takes each move of the pointer anew', () =>
    reports('PadSouth ---p\nMousePosition a-----b\na = [1, 5]; b = [2, 5]', '--k--g--k'));

  it('ignores unbound controls and axes, and drift under the threshold', () =>
    reports('KeyQ p\nPadLeftY ---p\nPadLeftX ------1--2', '-----------g'));

  it('takes another threshold, on either side of an axis', () =>
    reports('PadRightY 5--a\na = -0.6', '-----g', { threshold: 0.6 }));

  it('is not pulled back by a stick that stays tilted', () =>
    reports('PadLeftX 9-----8--0--9\nSpace ---p', '--g--k--------g'));

  it("gives a pad's id, and tells of another pad in its place", () =>
    reports('pad0 ---p\nPadSouth pr--p', '--g--v'));
});
