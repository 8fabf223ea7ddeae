import { learnPadLayout } from 'marblepad';
import { marbleTest } from 'marblepad/marbles';
import { describe, it } from 'vitest';

const ask = (control, index) => ({ step: 'press', control, index, count: 2 });

const learns = (diagram, expected, controls, layout) =>
  marbleTest(({ raw, scheduler, expectObservable }) => {
    const source = raw(diagram);
    const options = { controls, settle: 2 };
    expectObservable(source.pipe(learnPadLayout('pad0', scheduler, options))).toBe(expected, {
      a: ask(controls[0], 0),
      b: ask(controls[1], 1),
      d: { step: 'done', layout: { vendor: 0, id: '', controls: layout } },
    });
  });

describe('learnPadLayout', () => {
  it('finds a button, and a pedal that read 0 until it first moved', () =>
    learns(
      `
      PadButton2   -pr----------
      PadAxis5     -----a>-<----
      a = -0.9`,
      'a---b-----(d|)',
      ['PadSouth', 'PadRightTrigger'],
      { PadSouth: { button: 2 }, PadRightTrigger: { axis: 5, rest: -1, full: 1 } },
    ));

  it('passes over a button that is always down, and another pad', () =>
    learns(
      `
      PadButton7        -p-------------
      pad1.PadButton1   --pr-----------
      PadButton3        ------pr-------
      PadAxis0          ----------<0---`,
      'a--------b---(d|)',
      ['PadSouth', 'PadLeftX'],
      { PadSouth: { button: 3 }, PadLeftX: { axis: 0, rest: 0, full: -1 } },
    ));

  it('skips a control for a button that has its name already', () =>
    learns('PadButton0 -pr--pr---', 'a---b---(d|)', ['PadSouth', 'PadEast'], {
      PadSouth: { button: 0 },
    }));
});
