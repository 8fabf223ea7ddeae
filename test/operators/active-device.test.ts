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

  it('takes the later of two devices within a tick', () =>
    reports('Space p--r-p\nPadSouth -prp', '--g-----k'));

  it('counts a mouse that travels, and not one that is nudged', () =>
    reports('PadSouth p\nMouseMove ---a--b\na = [3, 0] delta; b = [12, 0] delta', '--g-----k'));

  it('counts an unbound key, as the prompts do', () => reports('PadSouth p\nKeyQ ---p', '--g--k'));

  it('ignores a stick that drifts', () => reports('Space p\nPadLeftX ---2--4--5', '--k--------g'));

  it('goes back to the keyboard when the pad is unplugged', () =>
    reports('pad0 p--r\nPadSouth -p', '--v--k'));

  it('takes another threshold, on either side of an axis', () =>
    reports('PadRightY 5--a\na = -0.6', '-----g', { threshold: 0.6 }));

  it('is not pulled back by a stick that stays tilted', () =>
    reports('PadLeftX 9-----8--0--9\nSpace ---p', '--g--k--------g'));

  it("gives a pad's id, and tells of another pad in its place", () =>
    reports('pad0 ---p\nPadSouth pr--p', '--g--v'));
});
