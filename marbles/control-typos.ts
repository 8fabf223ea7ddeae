import { controlSpeller, type ControlSpeller } from '../src/core/controls/control-names.js';
import { isPad, type Device } from '../src/core/controls/controls.js';
import { didYouMean } from '../src/core/support/nearest.js';
import { splitLaneName } from './diagram/lane-events.js';

let speller: ControlSpeller | undefined;
/** Finding the nearest of 1,500 names is slow, and a test may press one control often. */
const messageCache = /* @__PURE__ */ new Map<string, string>();

/** An error message if `control` is not built in. */
function unknownControl(control: string): string | undefined {
  speller ??= controlSpeller();
  if (speller.spell(control) === control) return undefined;
  if (!messageCache.has(control)) messageCache.set(control, speller.complain(control));
  return messageCache.get(control);
}

/**
 * A misspelt control does nothing, so a test that expects nothing would pass. A game may add
 * controls of its own, so this refuses only a near miss of a built-in control, on a built-in device.
 */
export function controlTypo(device: Device, control: string): string | undefined {
  if (!isPad(device) && !['keyboard', 'mouse', 'touch'].includes(device)) return undefined;
  const message = unknownControl(control);
  const meant = /Did you mean "(\w+)"\?$/.exec(message ?? '')?.[1];
  // Two edits would make a game's "Horn" our "Home". "W" is short for "KeyW".
  const isTypo =
    meant &&
    (didYouMean(control, [meant], 1) ||
      /^(?:Key|Digit)(.)$/.exec(meant)?.[1] === control.toUpperCase());
  return isTypo ? `${message} A control of your own needs a device of your own.` : undefined;
}

/** The same for a diagram's lane. A custom control is written with its device, as in `wheel.Pedal`. */
export function laneTypo(name: string): string | undefined {
  const { device, control } = splitLaneName(name);
  return name.includes('.') ? controlTypo(device, control) : unknownControl(name);
}
