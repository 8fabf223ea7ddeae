import { controlWordsOf, englishControlWords } from './control-words.js';

/** Everything that the menu says. `{name}` and the like are filled in, as text. */
export const englishWords = {
  title: 'Controls',
  keyboard: 'Keyboard and mouse',
  pad: 'Gamepad',
  touch: 'Touch',
  devices: 'Devices',
  players: 'Players',
  player: 'Player {number}',
  primary: 'Primary',
  secondary: 'Secondary',
  directions: '{action}, by direction',
  show: 'Show',
  otherDevice: 'Player {number} is playing with another device. These are for later.',
  touchButton: '“{label}” button',
  touchStick: '“{label}” stick',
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
  toChange: 'Change',
  toSelect: 'Select',
  toAdjust: 'Adjust',
  toClear: 'Clear',
  toReset: 'Reset',
  toGoBack: 'Back',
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
  required: '{name} must keep a control.',
  isShortcut: '{control} is a shortcut of the browser, so the game cannot use it.',

  /** What an edit does besides. Each is said before the edit, as a warning, and after it. */
  gets: '{name} gets {control}.',
  loses: '{name} loses {control}.',
  unbound: '{name} is left without a control.',
  doesBoth: '{control} works {others}.',
  hidden: '{control} is taken by {others} at times.',
  hides: '{control} no longer works {others}.',
  makesShortcut:
    '{control} together is a shortcut of the browser, which can take you out of the game.',
  keepsKeys: '{name} stays as it is, since {control} is kept for {others}. Free it there first.',
  useAnyway: 'Use anyway',
  bindQuestion: 'Use {control} for {name}?',
  resetQuestion: 'Reset {name}?',

  preset: 'Layout',
  defaultPreset: 'Default',
  customPreset: 'Custom',
  choosePreset: 'Choose a layout',
  replacesCustom: 'This replaces your own changes on this device.',
  presetChosen: 'The layout is now {name}.',

  bound: '{name} is now {control}.',
  boundTouch: '{name} takes over the {control}.',
  cleared: '{control} is cleared from {name}.',
  wasReset: '{name} has its defaults again.',
  allWereReset: 'Every control and option has its default again.',
  restWereReset: 'The rest has its default again.',
  unchanged: 'Nothing was changed.',
  saved: 'Saved.',
  notSaved: 'Not saved: this lasts until you leave.',
  damaged: 'Your saved controls could not be read, so changes are not being saved.',
  tooNew:
    'Your controls were saved by a newer version of the game. They are kept, and changes here last until you leave.',
  startAfresh: 'Start afresh',

  options: 'Options',
  sharedOptions: 'Options, for all devices',
  option: '{name}: {option}',
  sensitivity: 'Sensitivity',
  deadzone: 'Dead zone',
  invertX: 'Invert X',
  invertY: 'Invert Y',
  invert: 'Invert',
  toggle: 'Toggle',

  prompts: 'Show prompts for',
  icons: 'Button icons',
  confirm: 'Confirm with',
  automatic: 'Automatic',
  xbox: 'Xbox',
  playstation: 'PlayStation',
  nintendo: 'Nintendo',
  generic: 'Plain',
  picture: 'The gamepad, with its actions',

  pads: 'Gamepad settings',
  noPads: 'Press a button on a gamepad to wake it.',
  calibrate: 'Calibrate',
  resetCalibration: 'Reset calibration',
  sweep: 'Turn each stick round its full circle, and pull each trigger all the way.',
  sweepRest: 'Not all the way round yet. Push {controls} too.',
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
