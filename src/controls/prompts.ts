// Which device and which binding a prompt shows, for `playerControls` and `showPrompt` alike.

import type { Binding } from '../core/bindings/bindings.js';
import { type Device, isPad } from '../core/controls/controls.js';
import { promptOf } from '../core/controls/prompt.js';
import { activeDeviceOf, type ActiveDevice } from '../core/hardware/device-in-use.js';
import { GAME } from '../core/layers/input-states.js';
import { columnOf, type ControlColumn } from '../core/rebinding/binding-kind.js';
import type { ControlsSnapshot } from './controls-types.js';
import type { InputStatus } from './input-host.js';
import { isTheirs, isUnowned, seatOf } from './seat-keys.js';

const columnOfDevice = (device: Device): ControlColumn =>
  isPad(device) ? 'pad' : device === 'touch' ? device : 'keyboard';

const likelyDevice = (): ActiveDevice => ({
  device: globalThis.matchMedia?.('(pointer: coarse)').matches ? 'touch' : 'keyboard',
});

/** A seated player's own device, or else the one that was used last. */
export function shownDevice(status: InputStatus, player: number | undefined): ActiveDevice {
  const seat = seatOf(status.players, player);
  return seat ? activeDeviceOf(seat) : (status.device ?? likelyDevice());
}

/** The prompts for one status. An action is looked up in `state` first, and then in every other state. */
export function promptsFor(
  status: InputStatus,
  state: string,
  player: number | undefined,
  keyboard: ReadonlyMap<string, string> | undefined,
): Pick<ControlsSnapshot, 'prompt' | 'promptOf'> {
  const { states, pads, players } = status;
  const { device, id } = shownDevice(status, player);
  const labels = { keyboard, pad: id ?? pads.at(0)?.id };
  const column = columnOfDevice(device);
  const maps = [states[state], ...Object.values(states)].map(({ map }) => map);
  // A key that belongs to no player reaches every state except 'game', so Escape can close a shared menu.
  const isShared = (action: string, binding: Binding): boolean =>
    !Object.hasOwn(states[GAME].map, action) && isUnowned(players!, binding);
  return {
    promptOf: (binding) => promptOf(binding, labels),
    prompt: (action) => {
      const bindings = maps.flatMap((map) => (Object.hasOwn(map, action) ? map[action] : []));
      const binding = bindings.find(
        (each) =>
          columnOf(each) === column && (isTheirs(status, player, each) || isShared(action, each)),
      );
      return binding && promptOf(binding, labels);
    },
  };
}
