import type { Page } from 'playwright-core';
import { PAD_BUTTONS, type PadButton } from '../../core/controls/pad-buttons.js';
import { STICK_AXES } from '../../core/hardware/pad-layout.js';
import { check, checkFields } from '../../core/support/check.js';
import { didYouMean } from '../../core/support/nearest.js';
import { quote } from '../../core/support/result.js';
import { FROM_DEVICE } from '../../page/event-gate.js';
import { checkPage, within } from './attach.js';

export type PadAxis = 'PadLeftX' | 'PadLeftY' | 'PadRightX' | 'PadRightY';

export interface VirtualPadOptions {
  /** The model, as the Gamepad API gives it. Default: an Xbox controller's. */
  readonly id?: string;
}

/** Each call resolves once the page has had two frames in which to poll the pad. */
export interface VirtualPad {
  readonly index: number;
  /** Holds a button down until `release`. A trigger takes a value from 0 to 1. */
  press(button: PadButton, value?: number): Promise<void>;
  release(button: PadButton): Promise<void>;
  /** From −1 to 1. Y grows downward. */
  tilt(axis: PadAxis, value: number): Promise<void>;
  /** The next press plugs it in again. */
  unplug(): Promise<void>;
}

type Change = readonly [list: 'buttons' | 'axes', at: number, value: number] | undefined;

/** Runs in the page, so it uses nothing from outside. */
function installPad([index, id, mark]: readonly [number, string, string]): void {
  let [isPlugged, isAnnounced, timestamp] = [true, false, 0];
  const state = { buttons: Array<number>(17).fill(0), axes: [0, 0, 0, 0] };
  const padNow = (): object => ({
    id,
    index,
    timestamp,
    connected: isPlugged,
    mapping: 'standard',
    axes: [...state.axes],
    buttons: state.buttons.map((value) => ({ value, pressed: value > 0.1, touched: value > 0 })),
  });
  const others = Reflect.get(Navigator.prototype, 'getGamepads') as (() => unknown[]) | undefined;
  Reflect.set(Navigator.prototype, 'getGamepads', function getGamepads(): unknown[] {
    const pads = [...(others?.call(navigator) ?? [])];
    while (pads.length < Math.max(4, index + 1)) pads.push(null);
    return pads.with(index, isPlugged ? padNow() : null);
  });
  Reflect.set(globalThis, Symbol.for(`marblepad.pad${index}`), async (change: Change) => {
    isPlugged = !!change;
    timestamp = performance.now();
    if (change) state[change[0]][change[1]] = change[2];
    else for (const values of Object.values(state)) values.fill(0);
    // A browser tells of a pad at its first input.
    if (isAnnounced !== isPlugged) {
      const event = new Event(isPlugged ? 'gamepadconnected' : 'gamepaddisconnected');
      dispatchEvent(Object.assign(event, { gamepad: padNow(), [Symbol.for(mark)]: true }));
    }
    isAnnounced = isPlugged;
    for (let frame = 0; frame < 2; frame++) await new Promise(requestAnimationFrame);
  });
}

function indexIn(names: readonly string[], name: string, what: string): number {
  if (names.includes(name)) return names.indexOf(name);
  throw new RangeError(
    `virtualPad: ${quote(name)} is not ${what}.${didYouMean(String(name), names)}`,
  );
}

const padCounts = new WeakMap<Page, number>();
/** A hidden or hung page has no frames. */
const LONGEST_WAIT_MS = 5000;

/** Plugs a standard pad into the page, from its next `goto`. Each call adds one more. */
export async function virtualPad(page: Page, options: VirtualPadOptions = {}): Promise<VirtualPad> {
  checkPage('virtualPad', page);
  checkFields('virtualPad: the options', options, ['id']);
  const { id = 'Xbox 360 Controller (XInput STANDARD GAMEPAD)' } = options;
  const index = padCounts.get(page) ?? 0;
  padCounts.set(page, index + 1);
  await page.addInitScript(installPad, [index, id, FROM_DEVICE.description!] as const);

  async function send(change: Change): Promise<void> {
    const sent = page.evaluate(
      async ([index, change]) => {
        const pad = Reflect.get(globalThis, Symbol.for(`marblepad.pad${index}`)) as
          ((change: Change) => Promise<void>) | undefined;
        await pad?.(change);
        return !!pad;
      },
      [index, change] as const,
    );
    if (!(await within(LONGEST_WAIT_MS, sent)))
      throw new Error('virtualPad: the page has no such pad. Call virtualPad before page.goto.');
  }
  async function press(button: PadButton, value = 1): Promise<void> {
    check(value >= 0 && value <= 1, 'virtualPad: the value of a button', 'from 0 to 1', value);
    await send(['buttons', indexIn(PAD_BUTTONS, button, 'a button'), value]);
  }
  return {
    index,
    press,
    release: (button) => press(button, 0),
    async tilt(axis, value): Promise<void> {
      check(Math.abs(value) <= 1, 'virtualPad: the value of an axis', 'from -1 to 1', value);
      await send(['axes', indexIn(STICK_AXES, axis, 'an axis'), value]);
    },
    unplug: () => send(undefined),
  };
}
