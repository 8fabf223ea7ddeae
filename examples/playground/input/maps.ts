import {
  controllerPipeline,
  inputMap,
  localPlayers,
  stick,
  vector,
  type ActionOf,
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

export const JOINS = ['KeyW', 'ShiftRight', 'PadNorth', 'TouchButton0'] as const;

export const pipeline = controllerPipeline(gameMap, {
  fps: FPS,
  players: localPlayers({
    join: JOINS,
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
    menu: { map: inputMap({}), priority: 2 },
  },
});
