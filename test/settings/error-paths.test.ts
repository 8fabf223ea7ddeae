import { axis, loadBindings, orThrow } from 'marblepad';
import { expect, it } from 'vitest';

const defaults = { steer: axis('KeyA', 'KeyD'), 'look up': 'KeyQ' };
const load = (sections) =>
  loadBindings(JSON.stringify({ format: 'marblepad-bindings', version: 2, ...sections }), defaults);

it.each([
  [
    { changes: { 'look up': [{ was: 'KeyQ', now: 'Spcae' }] } },
    'changes["look up"][0].now: "Spcae" is not a control. Did you mean "Space"?',
  ],
  [
    { actions: { STEER: [{ ...defaults.steer, negative: { type: 'halfAxis', side: 'left' } }] } },
    'STEER[0].negative.control: expected string, but found nothing.',
  ],
  [
    { changes: { steer: [{ part: 'sideways' }] } },
    'changes.steer[0].part: expected one of negative, positive, left, right, up, down, but found "sideways".',
  ],
  [
    { changes: { steer: [{ part: 'negative', now: 'MouseMove' }] } },
    'changes.steer[0]: a direction takes one control that can be held as its "now".',
  ],
  [
    { options: { steer: { Sensitivity: 0 } } },
    'options.steer: out of range: sensitivity must be from 0.01 to 100, but is 0.',
  ],
  [
    { changes: { steer: [{ part: ['up'] }] } },
    'changes.steer[0].part: expected one of negative, positive, left, right, up, down, but found ["up"].',
  ],
  [{ options: { steer: {}, Steer: {} } }, 'options: steer: the action is listed twice.'],
])('names the place of the mistake in %j', (sections, message) => {
  expect(load(sections).left.message).toBe(message);
});

it('refuses a file of 100,000 misspelt controls without finding a suggestion for each', () => {
  const { left } = load({ actions: { steer: Array(100_000).fill('Spcae') } });
  expect(left.message).toBe('steer[0]: "Spcae" is not a control. Did you mean "Space"?');
});

it('adds an axis for a change of direction that follows the replacement of the whole axis', () => {
  const steer = [
    { was: defaults.steer, now: 'PadLeftX' },
    { part: 'negative', was: 'KeyA', now: 'KeyJ' },
  ];
  expect(orThrow(load({ changes: { steer } })).map.steer).toEqual([
    'PadLeftX',
    axis('KeyJ', 'Unbound'),
  ]);
});
