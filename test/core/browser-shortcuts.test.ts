import { browserShortcuts, chord, displayName, inputMap, vector } from 'marblepad';
import { expect, it } from 'vitest';
import { wasd } from '../support/binds.js';

it.each([
  [chord('Control', 'KeyW'), ['Ctrl + W closes']],
  [chord('MetaLeft', 'Shift', 'KeyT'), ['Meta + T opens']],
  [chord('Alt', 'Tab'), ['Alt + Tab switches']],
  [chord('Control', 'KeyS'), []],
  ['KeyW', []],
  [inputMap({ move: vector(wasd), crouch: 'ControlLeft' }), ['Ctrl + W closes']],
  [inputMap({ move: vector(wasd), save: chord('Control', 'KeyS') }), []],
])('finds what the browser keeps of %j', (given, expected) => {
  expect(
    browserShortcuts(given).map(({ binding, effect }) => `${displayName(binding)} ${effect}`),
  ).toEqual(expected);
});
