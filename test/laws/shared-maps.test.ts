// Runs of a map share its compiled form, and an action gets its state only at its first event.
import fc from 'fast-check';
import { axis, bind, chord, controllerPipeline, halfAxis, stick } from 'marblepad';
import { runReplay } from 'marblepad/marbles';
import { BehaviorSubject, of, Subject } from 'rxjs';
import { expect, it } from 'vitest';
import { collect, key, recordingOf } from '../support/lanes.js';
import { forAll } from '../support/properties.js';

const KEYS = ['KeyA', 'KeyS', 'ControlLeft', 'ShiftLeft'];
const tilt = (x, y) => ({ device: 'pad0', control: 'PadLeftStick', value: Math.hypot(x, y), x, y });

const anyBinding = fc.constantFrom(
  ...KEYS,
  'Control',
  'PadLeftX',
  axis('KeyA', 'KeyS', { opposite: 'last' }),
  chord('Control', 'KeyS'),
  chord('Control', 'Shift', 'KeyS'),
  halfAxis('PadLeftY', 'positive'),
  stick('PadLeftStick', { snap: 4 }),
);
const anyMap = fc.dictionary(
  fc.constantFrom('a', 'b', 'c'),
  fc.array(anyBinding, { maxLength: 3 }),
);
const level = fc.constantFrom(0, 0.4, 0.68, 0.72, -1);
const anyStep = fc.oneof(
  {
    weight: 4,
    arbitrary: fc
      .tuple(fc.constantFrom(...KEYS), fc.nat(1))
      .map(([code, value]) => key(code, value)),
  },
  { weight: 2, arbitrary: fc.tuple(level, level).map(([x, y]) => tilt(x, y)) },
  anyMap.map((map) => ({ map })),
);
const anySteps = fc.array(anyStep, { maxLength: 40, size: 'max' });

function runOf(first) {
  const [raw$, map$] = [new Subject(), new BehaviorSubject(first)];
  const values = collect(raw$.pipe(bind(map$)));
  return { values, take: (step) => (step.map ? map$.next(step.map) : raw$.next(step)) };
}

function valuesOf(map, steps) {
  const run = runOf(map);
  steps.forEach(run.take);
  return run.values;
}

it('gives the same values whether or not every control was seen at rest first', () =>
  forAll([anyMap, anySteps], (map, steps) => {
    const atRest = [tilt(0, 0), ...KEYS.map((code) => key(code, 0)).reverse()];
    expect(valuesOf(map, steps)).toEqual(valuesOf(map, [...atRest, ...steps]));
  }));

it('keeps two runs of one map apart', () =>
  forAll([anyMap, anySteps, anySteps], (map, steps, others) => {
    const alone = valuesOf(map, steps);
    const [run, other] = [runOf(map), runOf(map)];
    steps.forEach((step, at) => {
      if (others[at]) other.take(others[at]);
      run.take(step);
    });
    expect(run.values).toEqual(alone);
  }));

it('follows a map that was changed in place from when it is given again', () => {
  const steer = { type: 'analog', control: 'KeyA', scale: 2 };
  const map = { steer: [steer] };
  const run = runOf(map);
  steer.scale = 3;
  [key('KeyA'), key('KeyA', 0), { map }, key('KeyA')].forEach(run.take);
  expect(run.values.map(({ value }) => value)).toEqual([2, 0, 3]);
  expect(valuesOf({ steer: [{ ...steer, scale: 2 }] }, [key('KeyA')])[0].value).toBe(2);
});

it('does not take one map with and without suppressSubsets for the same', () => {
  const map = { save: chord('Control', 'KeyS'), down: 'KeyS' };
  const actionsWith = (suppressSubsets) =>
    collect(of(key('ControlLeft'), key('KeyS')).pipe(bind(map, { suppressSubsets }))).map(
      ({ action }) => action,
    );
  expect([true, false, true].map(actionsWith)).toEqual([['save'], ['save', 'down'], ['save']]);
});

it('starts each replay at rest, though the last one ended with a key down', () => {
  const game = { input: controllerPipeline({ jump: 'Space' }) };
  const tape = recordingOf(50, [20, key('Space')]);
  const presses = () => runReplay(tape, game).outputs.map(({ event }) => event.justPressed('jump'));
  expect([presses(), presses()]).toEqual([
    [false, true, false],
    [false, true, false],
  ]);
});
