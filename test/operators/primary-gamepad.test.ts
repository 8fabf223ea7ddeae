import { primaryGamepad } from 'marblepad';
import { filter, NEVER, pipe } from 'rxjs';
import { describe, it } from 'vitest';
import { chart } from '../support/lanes.js';

const passes = (text, choices?, options?) =>
  chart(
    'raw',
    (_, __, { hot }) =>
      pipe(
        primaryGamepad(choices ? hot(choices, { 1: 'pad1', n: null }) : NEVER, options),
        filter(({ control }) => control !== 'PadConnected'),
      ),
    text,
  );

describe('primaryGamepad', () => {
  it('passes the pad with the lowest index and other devices, and cancels what a replaced pad held', () =>
    passes(`
      pad0           ----p----r--
      pad1           p-----------
      pad1.PadSouth  --p===r-pr-p
      PadEast        -----p------
      KeyA           -p----------
      =>
      pad1.PadSouth  --p=L------p
      PadEast        -----p===U--
      KeyA           -p----------`));

  it('can keep the current pad', () =>
    passes(
      `
      pad0           --p---
      pad1           p---r-
      pad1.PadSouth  ---p--
      PadEast        ---prp
      =>
      pad1.PadSouth  ---pU-
      PadEast        -----p`,
      undefined,
      { keepCurrent: true },
    ));

  it('follows a choice, passes no pad while that one is gone, and returns to automatic', () =>
    passes(
      `
      pad0           p-----------
      pad1           p----r------
      pad1.PadSouth  ---pr-------
      PadEast        ---pr-pr--pr
      =>
      pad1.PadSouth  ---pr-------
      PadEast        ----------pr`,
      '--1------n',
    ));

  it('tells of every connection', () =>
    chart(
      'raw',
      () => primaryGamepad(),
      'pad0 p-\npad1 -p\n=>\nPadConnected p-\npad1.PadConnected -p',
    ));
});
