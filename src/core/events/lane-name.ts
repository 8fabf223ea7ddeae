import { defaultDeviceOf } from '../controls/control-kind.js';
import type { Interaction } from '../interactions/interaction.js';
import type { PlayerActionEvent } from '../players/players-frame.js';
import type { RawInput } from './events.js';

/** Any event, as far as it is known. */
export type Fields = Partial<RawInput & PlayerActionEvent & Interaction>;

/** `KeyW`, `pad1.PadSouth` or an action's name. One player's lane has their number first, as in `2:jump`. */
export function laneNameOf({ action, device, control, player }: Fields): string {
  const prefix = Number.isSafeInteger(player) && player! >= 0 ? `${player}:` : '';
  if (control === undefined) return prefix + String(action);
  const isBare = device === defaultDeviceOf(control) && /^[A-Z]\w*$/.test(control);
  return prefix + (isBare ? control : `${device}.${control}`);
}
