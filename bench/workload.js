// What every contender is given. A contender exports two functions:
//   listen(actions, onPress)  calls onPress at each press, and returns its per-frame upkeep
//   poll(actions)             returns a frame that polls the pad, reads every action and both
//                             sticks, and gives the number of actions that are down
const LETTERS = [...'ABCDEFGHIJKLMNOPQRSTUVWXYZ'].map((letter) => `Key${letter}`);
const numbered = (row) => Array.from({ length: 10 }, (_, digit) => row + digit);
const KEYS = [...LETTERS, ...numbered('Digit'), ...numbered('Numpad'), 'Space', 'Comma'];

export const PAD_BUTTONS = [
  'South',
  'East',
  'West',
  'North',
  'LeftBumper',
  'RightBumper',
  'LeftTrigger',
  'RightTrigger',
  'Select',
  'Start',
  'LeftClick',
  'RightClick',
  'Up',
  'Down',
  'Left',
  'Right',
].map((name) => `Pad${name}`);

/** As a name in source code is: engines compare those by address, and strings made later by content. */
const literal = (text) => Object.keys({ [text]: 0 })[0];

/** Two bindings an action: a key and a pad button for the first 16, two keys for the rest. */
export function makeActions(count = 32) {
  let next = 0;
  const key = () => literal(KEYS[next++] ?? `Extra${next}`);
  const first = Array.from({ length: count }, key);
  return first.map((code, index) => ({
    name: literal(`action${index}`),
    keys: index < 16 ? [code] : [code, key()],
    button: index < 16 ? index : undefined,
  }));
}

export const controlsOf = ({ keys, button }) =>
  button === undefined ? keys : [...keys, literal(PAD_BUTTONS[button])];

/** A keydown and a keyup for each of the first 32 actions. */
export function keyEvents(actions) {
  const { makeEvent } = globalThis.benchPage;
  return actions.slice(0, 32).map(({ keys: [code] }) => ({
    down: makeEvent('keydown', { code, key: code }),
    up: makeEvent('keyup', { code, key: code }),
  }));
}

/** Taps of the first 32 actions' keys, an event every `gap` ms. */
export function scriptedRecording(length, gap = 5) {
  const taps = makeActions().flatMap(({ keys: [control] }) =>
    [1, 0].map((value) => ({ device: 'keyboard', control, value })),
  );
  const events = Array.from({ length }, (_, n) => ({
    time: gap * n,
    event: taps[n % taps.length],
  }));
  return { startup: new Uint8Array(), duration: gap * length, events };
}
