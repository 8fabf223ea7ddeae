import * as t from 'io-ts';
import {
  controllerPipeline,
  gameMessages,
  inputMap,
  localPlayers,
  stick,
  vector,
  type ActionOf,
  type Presets,
} from 'marblepad';

export const FPS = 60;

const gameMap = inputMap({
  move: [
    vector({ up: 'KeyW', down: 'KeyS', left: 'KeyA', right: 'KeyD' }),
    vector({ up: 'ArrowUp', down: 'ArrowDown', left: 'ArrowLeft', right: 'ArrowRight' }),
    stick('PadLeftStick'),
    stick('TouchLeftStick'),
  ],
  steer: 'MouseLeft',
  aim: 'MousePosition',
  dash: ['Space', 'ShiftRight', 'PadSouth', 'MouseRight', 'TouchButton0'],
  brake: ['ShiftLeft', 'Slash', 'PadLeftTrigger', 'TouchButton1'],
  // The console triggers this from code, which puts it on the tape like any other input.
  crash: [],
});

export type Action = ActionOf<typeof gameMap>;

export const presets: Presets<Action> = {
  'Left-handed': { move: stick('PadRightStick'), dash: 'PadDown', brake: 'PadRightTrigger' },
  'One-handed': { dash: 'PadLeftBumper' },
  IJKL: { move: vector({ up: 'KeyI', down: 'KeyK', left: 'KeyJ', right: 'KeyL' }) },
};

/** The number of a player who has left. In a pause, the next may take the seat before any tick has seen it empty. */
export const leavers = gameMessages('left', t.number);

export const pipeline = controllerPipeline(gameMap, {
  fps: FPS,
  players: localPlayers({
    join: ['KeyW', 'ShiftRight', 'PadNorth', 'TouchButton0'],
    keyboardSeats: [
      [
        'KeyW',
        'KeyA',
        'KeyS',
        'KeyD',
        'Space',
        'ShiftLeft',
        'MouseLeft',
        'MouseRight',
        'MousePosition',
      ],
      ['ArrowUp', 'ArrowLeft', 'ArrowDown', 'ArrowRight', 'ShiftRight', 'Slash'],
    ],
  }),
  master: inputMap({ menu: ['Escape', 'PadStart'], console: 'Backquote' }),
  states: {
    // It takes the keyboard alone, so the mouse and the pads still steer.
    console: { map: inputMap({}), priority: 1, claims: ['keyboard'] },
  },
});
