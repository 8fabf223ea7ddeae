import { expect, it } from 'vitest';
import { Holdings } from '../../src/core/events/holdings.js';
import { key } from '../support/lanes.js';

function holding(...events) {
  const holdings = new Holdings();
  for (const event of events) holdings.track(event);
  return holdings;
}

it('lists what is held in the order that it last left rest', () => {
  const events = [
    key('KeyA'),
    key('KeyB', 0.5),
    key('KeyC'),
    key('KeyA', 0),
    key('KeyA'),
    key('KeyB'),
  ];
  expect(holding(...events).held()).toEqual([key('KeyB'), key('KeyC'), key('KeyA')]);
});

it('ignores what is no input', () => {
  expect(holding(null, 'text', { value: 1 }, { action: 'jump', value: 'high' }).held()).toEqual([]);
});

it('cancels neither a released action nor a position', () => {
  const jump = (phase, value) => ({ action: 'jump', phase, value });
  const aim = { action: 'aim', phase: 'change', value: 0, x: 3, y: 4 };
  expect(holding(jump('press', 1), jump('release', 0), aim).cancellations('blur')).toEqual([]);
});
