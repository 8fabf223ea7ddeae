import { HID_KEY_RUNS, OTHER_KEYS } from './key-codes.js';
import { didYouMean } from '../support/nearest.js';
import { PAD_BUTTONS, type PadButton } from './pad-buttons.js';
import { quote } from '../support/result.js';

const MOUSE_CONTROLS = [
  'MouseLeft',
  'MouseRight',
  'MouseMiddle',
  'MouseBack',
  'MouseForward',
  'MousePosition',
  'MouseMove',
  'Wheel',
  'WheelUp',
  'WheelDown',
] as const;

const STICKS = ['PadLeftStick', 'PadRightStick', 'TouchLeftStick', 'TouchRightStick'] as const;

export type KeyCode =
  (typeof HID_KEY_RUNS)[keyof typeof HID_KEY_RUNS][number] | (typeof OTHER_KEYS)[number];

export type MouseControl = (typeof MOUSE_CONTROLS)[number];

export type TouchControl =
  | Extract<(typeof STICKS)[number], `Touch${string}`>
  | `Touch${number}`
  | `Touch${number}Position`
  | `TouchButton${number}`;

export type PadControl =
  | PadButton
  | Extract<(typeof STICKS)[number], `Pad${string}`>
  | 'PadConnected'
  | `PadButton${number}`
  | `PadAxis${number}`;

/** Looks up control names that people typed. */
export interface ControlSpeller {
  /** The control's exact spelling, whatever the letter case of `name`. */
  spell(name: string): string | undefined;
  /** A message that `name` is not a control, which suggests the nearest one. */
  complain(name: string): string;
}

export function controlSpeller(customControls: Iterable<string> = []): ControlSpeller {
  const numbered = Array.from({ length: 256 }, (_, n) => [
    `PadButton${n}`,
    `PadAxis${n}`,
    `Touch${n}`,
    `Touch${n}Position`,
    `TouchButton${n}`,
  ]);
  const names: string[] = [
    ...Object.values(HID_KEY_RUNS).flat(),
    ...OTHER_KEYS,
    ...['Control', 'Shift', 'Alt', 'Meta', 'PadConnected', 'Unbound'],
    ...['PadLeftX', 'PadLeftY', 'PadRightX', 'PadRightY'],
    ...MOUSE_CONTROLS,
    ...PAD_BUTTONS,
    ...STICKS,
    ...numbered.flat(),
    ...customControls,
  ];
  const exact = new Set(names);
  const folded = new Map(names.map((name) => [name.toLowerCase(), name]));
  const spell = (name: string): string | undefined =>
    exact.has(name) ? name : folded.get(name.toLowerCase());
  return {
    spell,
    complain(name: string): string {
      // People write the key's label, which is further from the code than other codes are.
      const byLabel = spell(`Key${name}`) ?? spell(`Digit${name}`) ?? spell(`Arrow${name}`);
      const meant = name.toLowerCase() === 'ctrl' ? 'Control' : (byLabel ?? name);
      return `${quote(name)} is not a control.${didYouMean(meant, names)}`;
    },
  };
}
