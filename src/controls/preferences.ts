// The player's choices of icons and of menu buttons. Those of a pad go by its model, as calibration does.

import { type PadFamily, padFamilyOf, padModelKey } from '../core/hardware/pad-model.js';
import { MASTER } from '../core/layers/input-states.js';
import type { ControlColumn } from '../core/rebinding/binding-kind.js';
import type { InputStatus, SavedPreferences } from './input-host.js';

/** Whatever is undefined is automatic. */
export interface Preferences {
  /** Pins the prompts to one kind of device, for a pad that also moves the mouse. */
  readonly prompts?: ControlColumn;
  /** Whose icons the pad is shown with. */
  readonly icons?: PadFamily;
  /** The pad's button that confirms in menus. The other of the two goes back. */
  readonly confirm?: 'PadSouth' | 'PadEast';
}

export const PREFERENCES: { readonly [Name in keyof Preferences]-?: Preferences[Name][] } = {
  prompts: ['keyboard', 'pad', 'touch'],
  icons: ['xbox', 'playstation', 'nintendo', 'generic'],
  confirm: ['PadSouth', 'PadEast'],
};

/** What is chosen while no pad is connected has no model, and holds for every pad without a choice of its own. */
export const keyOfPreference = (name: string, pad: string | undefined): string =>
  name === 'prompts' || pad === undefined ? name : `${name} ${padModelKey(pad)}`;

/** `pad` is a pad's id. */
export function preferencesOf({ states }: InputStatus, pad: string | undefined): Preferences {
  const saved: SavedPreferences = states[MASTER].preferences ?? {};
  const chosen = Object.entries(PREFERENCES).map(([name, allowed]) => {
    const value = (saved[keyOfPreference(name, pad)] ?? saved[name])?.toLowerCase();
    return [name, allowed.find((each) => each!.toLowerCase() === value)] as const;
  });
  return Object.fromEntries(chosen.filter(([, value]) => value));
}

/** How a pad is shown, and which of its buttons work menus. */
export interface PadStyle {
  readonly family: PadFamily;
  readonly confirm: 'PadSouth' | 'PadEast';
  readonly back: 'PadSouth' | 'PadEast';
}

/** A, which confirms, is on the right of Nintendo's pads. A choice of icons does not move it. */
export function padStyleOf(status: InputStatus, pad: string | undefined): PadStyle {
  const ownFamily = padFamilyOf(pad);
  const { icons: family = ownFamily, confirm: chosen } = preferencesOf(status, pad);
  const confirm = chosen ?? (ownFamily === 'nintendo' ? 'PadEast' : 'PadSouth');
  return { family, confirm, back: confirm === 'PadSouth' ? 'PadEast' : 'PadSouth' };
}
