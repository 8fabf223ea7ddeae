import { captureBinding, chord, halfAxis, shareInput } from 'marblepad';
import { marbleTest } from 'marblepad/marbles';
import { map, switchMap, timer } from 'rxjs';
import { describe, it } from 'vitest';

/** The capture begins just before frame 3, so what happens in frames 0 to 2 is already held. */
function captures(
  text,
  marble,
  expected,
  options?,
  pick = (capture) => capture.binding ?? capture.outcome,
) {
  marbleTest(({ raw, scheduler, expectObservable }) => {
    const raw$ = raw(text).pipe(shareInput());
    raw$.subscribe();
    const capture$ = timer(3, scheduler).pipe(
      switchMap(() => raw$.pipe(captureBinding(scheduler, options))),
    );
    expectObservable(capture$.pipe(map(pick))).toBe(marble, { x: expected });
  });
}
const at = (frame) => `${frame}ms (x|)`;
const never = '-';
const side = (control, sign) => halfAxis(control, sign < 0 ? 'negative' : 'positive');

describe('captureBinding', () => {
  it('ignores the key that began it until it is pressed again', () =>
    captures('Enter -p==r-p', at(6), 'Enter'));

  it('ignores a trigger that was already pulled, however it trembles', () =>
    captures('PadLeftTrigger -6-9-2-9-0-4-5', at(13), 'PadLeftTrigger'));

  it('takes a trigger that was only resting', () =>
    captures('PadLeftTrigger -a-9\na = 0.12', at(3), 'PadLeftTrigger'));

  it("names the binding with its pad's labels", () =>
    captures(
      'pad1.PadConnected a\npad1.PadSouth ----p\na = {"device":"pad1","control":"PadConnected","value":1,"id":"054c-09cc-Pad"}',
      at(4),
      { outcome: 'captured', binding: 'PadSouth', device: 'pad1', name: 'Cross' },
      {},
      (capture) => capture,
    ));

  it('gathers modifiers into a chord, of either side', () =>
    captures('ControlRight ---p\nControlLeft ----p\nKeyS -----p', at(5), chord('Control', 'KeyS')));

  it('takes a modifier alone at its release', () =>
    captures('ShiftLeft ---p-r\nKeyA ----r', at(5), 'ShiftLeft'));

  it('forgets a modifier that is cancelled', () =>
    captures('AltLeft ---pB\nKeyS -----p', at(5), 'KeyS'));

  it('takes a modifier at once where chords are off', () =>
    captures('ShiftLeft ---p', at(3), 'ShiftLeft', { chords: 'none' }));

  it('gathers any buttons when asked to', () =>
    captures(
      'PadLeftTrigger ---69-2-\nMouseLeft -----p-r',
      at(7),
      chord('PadLeftTrigger', 'MouseLeft'),
      { chords: 'any' },
    ));

  it('takes the direction in which a stick goes furthest, past noise', () =>
    captures(
      'PadLeftStick ---ab-d\na = [0.1, 0.1]; b = [0.4, -0.45]; d = [0.55, -0.7]',
      at(6),
      side('PadLeftY', -1),
    ));

  it('takes an axis at exactly half way', () =>
    captures('PadRightX ---45', at(4), side('PadRightX', 1)));

  it('ignores a stick that was tilted, until it has been back', () =>
    captures('PadLeftX -8-9-6-1-7', at(9), side('PadLeftX', 1)));

  it('takes a tilted stick that goes the other way', () =>
    captures('PadLeftX -8-<', at(3), side('PadLeftX', -1)));

  it('ignores where the axes of a new pad rest', () =>
    captures('pad0 ---p\nPadAxis2 ---9-8\nPadAxis3 ------9', at(6), side('PadAxis3', 1)));

  it('takes the pull of a trigger that rests at −1, and not its way there', () =>
    captures('PadAxis5 -<-a-0-b-<-6\na = -0.6; b = -0.7', at(11), side('PadAxis5', 1)));

  it('does not take the first reading of such a trigger for a direction', () =>
    captures('PadAxis15 ---<-a-0-5\na = -0.4', at(9), side('PadAxis15', 1)));

  it('takes a d-pad that poses as an axis when it springs back', () =>
    captures('PadAxis6 ---<-0', at(5), side('PadAxis6', -1)));

  it('takes a numbered axis that travels to its negative side', () =>
    captures('PadAxis1 ---a\na = -0.6', at(3), side('PadAxis1', -1)));

  it('takes a whole axis or trigger when asked to', () => {
    captures('KeyA ---p\nPadLeftY ----<', at(4), 'PadLeftY', { want: 'axis' });
    captures('PadRightTrigger ----p', at(4), 'PadRightTrigger', { want: 'axis' });
  });

  it('takes a whole stick when asked to, on a touch screen too', () => {
    const text = 'PadLeftTrigger ---p\nPadAxis2 ----p\nTouchLeftStick -----↓';
    captures(text, at(5), 'TouchLeftStick', { want: 'stick' });
    captures('TouchLeftStick -----↓', never);
  });

  it('ignores motion, positions, connections and what code triggers', () =>
    captures(
      'MouseMove ---a\nMousePosition ---b\npad0 ---p\ngame.Space ---p\na = [9, 9] delta; b = [9, 9]',
      never,
    ));

  it('can be limited to a device, while the cancel key always works', () => {
    const text = 'KeyA ---p\nPadLeftX ----p\npad1.PadSouth -----p\nEscape ------p';
    captures(text, at(4), side('PadLeftX', 1), { devices: ['pad'] });
    captures(text, at(5), 'PadSouth', { devices: ['pad1'] });
    captures(text, at(6), 'cancelled', { devices: ['mouse'], cancel: ['Escape'] });
  });

  it('times out before a press at that very moment', () =>
    captures('KeyA -------p', at(7), 'timeout', { timeout: 4 }));
});
