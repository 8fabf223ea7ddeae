import { controllerPipeline, halfAxis, inputMap, stick, vector, type ActionOf } from 'marblepad';

export const FPS = 60;

export const gameMap = inputMap({
  move: [
    vector({ up: 'KeyW', down: 'KeyS', left: 'KeyA', right: 'KeyD' }),
    stick('PadLeftStick'),
    stick('TouchLeftStick'),
  ],
  steer: 'MouseLeft',
  aim: 'MousePosition',
  dash: ['Space', 'PadSouth', 'MouseRight', 'TouchButton0'],
  brake: ['ShiftLeft', 'PadLeftTrigger', 'TouchButton1'],
  // The page triggers these from code, which puts them on the tape like any other input.
  guestJoins: [],
  guestMove: [],
  guestDash: [],
  crash: [],
});

export const guestMap = inputMap({
  guestMove: [
    vector({ up: 'ArrowUp', down: 'ArrowDown', left: 'ArrowLeft', right: 'ArrowRight' }),
    stick('PadLeftStick'),
  ],
  guestDash: ['ShiftRight', 'PadSouth'],
});

export const GUEST_KEYS = [
  'ArrowUp',
  'ArrowDown',
  'ArrowLeft',
  'ArrowRight',
  'ShiftRight',
] as const;

export const GUEST_JOINS = ['ShiftRight', 'PadNorth'] as const;

const menuMap = inputMap({
  previous: ['ArrowUp', 'PadUp', halfAxis('PadLeftY', 'negative')],
  next: ['ArrowDown', 'PadDown', halfAxis('PadLeftY', 'positive')],
  less: ['ArrowLeft', 'PadLeft', halfAxis('PadLeftX', 'negative')],
  more: ['ArrowRight', 'PadRight', halfAxis('PadLeftX', 'positive')],
  confirm: ['Enter', 'Space', 'PadSouth'],
  back: 'PadEast',
});

const masterMap = inputMap({ menu: ['Escape', 'PadStart'], console: 'Backquote' });

export type Action = ActionOf<typeof gameMap>;

export const pipeline = controllerPipeline(gameMap, {
  fps: FPS,
  master: masterMap,
  states: {
    // It takes the keyboard alone, so the mouse and the pads still steer.
    console: { map: inputMap({}), priority: 1, claims: ['keyboard'] },
    menu: { map: menuMap, priority: 2 },
  },
});
