// Which device and which binding a prompt shows, for `playerControls` and `showPrompt` alike.

import { type Device, isPad } from '../core/controls/controls.js';
import { promptOf } from '../core/controls/prompt.js';
import { activeDeviceOf, type ActiveDevice } from '../core/hardware/device-in-use.js';
import { seatOf } from '../core/players/seats.js';
import { columnOf, type ControlColumn } from '../core/rebinding/binding-kind.js';
import type { ControlsSnapshot } from './controls-types.js';
import type { InputStatus } from './input-host.js';
import { preferencesOf } from './preferences.js';

export const columnOfDevice = (device: Device): ControlColumn =>
  isPad(device) ? 'pad' : device === 'touch' ? device : 'keyboard';

export const likelyDevice = (): ActiveDevice => ({
  device: globalThis.matchMedia?.('(pointer: coarse)').matches ? 'touch' : 'keyboard',
});

/** The pad whose labels a player sees: their own, the one in use, or else the first. */
export function shownPad(
  status: InputStatus,
  player: number | undefined,
): ActiveDevice | undefined {
  const candidates = [seatOf(status.players, player), status.device, ...status.pads];
  const pad = candidates.find((each) => each && isPad(each.device));
  return pad && activeDeviceOf(pad);
}

/** A seated player's own device. Otherwise the pinned one, or else the one that was used last. */
export function shownDevice(status: InputStatus, player: number | undefined): ActiveDevice {
  const seat = seatOf(status.players, player);
  const { prompts } = preferencesOf(status, undefined);
  if (seat) return activeDeviceOf(seat);
  if (prompts === 'pad') return shownPad(status, player) ?? { device: 'pad0' };
  return prompts ? { device: prompts } : (status.device ?? likelyDevice());
}

/** The prompts for one status. An action is looked up in `state` first, and then in every other state. */
export function promptsFor(
  status: InputStatus,
  state: string,
  player: number | undefined,
  keyboard: ReadonlyMap<string, string> | undefined,
): Pick<ControlsSnapshot, 'prompt' | 'promptOf'> {
  const { states } = status;
  const pad = shownPad(status, player)?.id;
  const labels = { keyboard, pad, family: preferencesOf(status, pad).icons };
  const column = columnOfDevice(shownDevice(status, player).device);
  const maps = [states[state], ...Object.values(states)].map(({ map }) => map);
  return {
    promptOf: (binding) => promptOf(binding, labels),
    prompt: (action) => {
      const bindings = maps.flatMap((map) => (Object.hasOwn(map, action) ? map[action] : []));
      const binding = bindings.find((each) => columnOf(each) === column);
      return binding && promptOf(binding, labels);
    },
  };
}
