import { option } from 'fp-ts';
import { selectedGamepad } from 'marblepad';
import { marbleTest } from 'marblepad/marbles';
import { NEVER, of } from 'rxjs';
import { expect, it } from 'vitest';
import { collect } from '../support/lanes.js';

const pads = { n: option.none, a: option.some('pad2'), b: option.some('pad10') };

it('tells the selection as an Option, at once and at each change', () =>
  marbleTest(({ raw, hot, expectObservable }) => {
    const raw$ = raw(`
      pad10  --p-----r---
      pad2   ----p------r
      KeyA   -p----------`);
    expectObservable(raw$.pipe(selectedGamepad())).toBe('n-b-a------n', pads);
    expectObservable(raw$.pipe(selectedGamepad(hot('------b--z', { b: 'pad10', z: null })))).toBe(
      'n-b-a-b-na-n',
      pads,
    );
    expectObservable(raw$.pipe(selectedGamepad(NEVER, { keepCurrent: true }))).toBe(
      'n-b-----a--n',
      pads,
    );
  }));

it('starts with a pad that the source already knows, announced or not', () => {
  expect(
    collect(of({ device: 'pad2', control: 'PadSouth', value: 0 }).pipe(selectedGamepad())),
  ).toEqual([pads.a]);
});
