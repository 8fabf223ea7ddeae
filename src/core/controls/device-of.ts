import type { Device } from './controls.js';

/** The kind of device that a control belongs to. Custom controls count as the keyboard's. */
export function deviceKindOf(control: string): 'keyboard' | 'mouse' | 'touch' | 'pad' {
  if (control.startsWith('Pad')) return 'pad';
  if (control.startsWith('Touch')) return 'touch';
  return /^(Mouse|Wheel)/.test(control) ? 'mouse' : 'keyboard';
}

/** The device that sends a control when a test does not name one. */
export function defaultDeviceOf(control: string): Device {
  const kind = deviceKindOf(control);
  return kind === 'pad' ? 'pad0' : kind;
}
