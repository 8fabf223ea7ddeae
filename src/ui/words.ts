import { controlWordsOf, englishControlWords } from './control-words.js';

/** Everything that the menu says. `{name}` and the like are filled in, as text. */
export const englishWords = {
  title: 'Controls',
  keyboard: 'Keyboard and mouse',
  pad: 'Gamepad',
  touch: 'Touch',
  player: 'Player {number}',
  up: '{action}: up',
  down: '{action}: down',
  left: '{action}: left',
  right: '{action}: right',
  negative: '{action}: −',
  positive: '{action}: +',
  change: '{name}, {column}: {control}',
  add: '{name}, {column}: add',
  clear: 'Clear {control} from {name}',
  reset: 'Reset {name}',
  resetAll: 'Reset all',
  resetAllQuestion: 'Give every control and option its default again?',
  done: 'Done',
  cancel: 'Cancel',
  next: 'Next',
  skip: 'Skip',

  pressKey: 'Press a key or a mouse button for {name}',
  pressButton: 'Press a button for {name}',
  moveStick: 'Move a stick for {name}',
  moveAxis: 'Move a stick or pull a trigger for {name}',
  chooseTouch: 'Choose a touch control for {name}',
  cancelHint: '{controls} cancels.',
  onPad: '{control} on the gamepad',
  or: ' or ',
  countdown: '{seconds} s',
  inUse: '{control} is used for {others}.',
  and: ' and ',
  swap: 'Swap',
  replace: 'Replace',
  keepBoth: 'Use for both',
  cannotSwap: 'They are different kinds of control, so they cannot be swapped.',
  reserved: '{control} is kept for {others}.',
  theGame: 'the game',
  anotherPlayer: 'another player',
  wrongKind: '{control} does not suit {name}.',
  shared: 'Also used for {others}',

  bound: '{name} is now {control}.',
  cleared: '{control} is cleared from {name}.',
  wasReset: '{name} has its defaults again.',
  allWereReset: 'Everything has its default again.',
  unchanged: 'Nothing was changed.',
  saved: 'Saved.',
  notSaved: 'Not saved: this lasts until you leave.',

  options: 'Options',
  option: '{name}: {option}',
  sensitivity: 'Sensitivity',
  deadzone: 'Dead zone',
  invertX: 'Invert X',
  invertY: 'Invert Y',
  invert: 'Invert',
  toggle: 'Toggle',

  pads: 'Gamepads',
  noPads: 'Press a button on a gamepad to wake it.',
  calibrate: 'Calibrate',
  resetCalibration: 'Reset calibration',
  sweep: 'Turn each stick round its full circle, and pull each trigger all the way.',
  centre: 'Let go of the sticks and the triggers.',
  calibrated: 'Calibrated.',
  calibrationWasReset: 'The calibration is reset.',
  nothingMoved: 'No stick or trigger moved, so nothing was changed.',
  stillTilted: 'A stick or a trigger was still held, so nothing was changed.',
  setUp: 'Set up {pad}',
  forget: 'Forget the set-up of {pad}',
  pressAndLetGo: 'Press {control}, and let go',
  pushAndLetGo: 'Push {control}, and let go',
  setUpHint:
    '{index} of {count}. If the pad lacks it, press a button that it has been taught already.',
  wasSetUp: 'The gamepad is set up.',
  wasForgotten: 'The set-up is forgotten.',

  /** Labels of controls, by the names of their icons: `{ 'key-space': 'Leertaste' }`. */
  controls: englishControlWords,
};

export type Words = Readonly<typeof englishWords>;

export type Say = (
  word: Exclude<keyof Words, 'controls'>,
  values?: Record<string, string | number>,
) => string;

export const sayWith =
  (words: Words): Say =>
  (word, values = {}) =>
    words[word].replace(/\{(\w+)\}/g, (hole, name: string) =>
      Object.hasOwn(values, name) ? String(values[name]) : hole,
    );

export const wordsOf = (given: Partial<Words> = {}): Words => ({
  ...englishWords,
  ...given,
  controls: controlWordsOf(given.controls),
});
