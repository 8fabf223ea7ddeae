import type { AutoRepeatOptions } from '../../../operators/auto-repeat.js';
import type { InputHost } from '../../controls/input-host.js';
import type { Control } from '../../core/controls/controls.js';
import type { RawInput } from '../../core/events/events.js';
import type { Seat } from '../../core/players/seats.js';
import type { FocusCursor } from './focus-cursor.js';
import type { PressGuard } from './press-guard.js';

export type Source = Pick<RawInput, 'device' | 'control'>;

/** One menu on a host's stack. */
export interface OpenMenu {
  readonly root: HTMLElement;
  /** Without one, the directions do nothing, as while sticks are being calibrated. */
  readonly cursor?: FocusCursor;
  readonly repeat: Required<AutoRepeatOptions>;
  readonly guard?: PressGuard;
  /** The only player whose input it gets, and keeps from the game. The others' goes to the menus under it. */
  readonly player?: number;
  readonly onBack?: () => void;
  /** Whose devices work it, beside those without a seat. Default: everyone's. */
  readonly players?: () => readonly number[];
  /** Gets each press that it accepts, first. It returns true if it has used it. */
  readonly onPress?: (source: Source) => boolean;
  /** What it keeps from the game, beside the controls that navigate. */
  readonly claims?: () => readonly Control[];
}

/** Those who share a keyboard share its arrows. While none of its players has a device, anyone may work it. */
export function accepts(host: InputHost, menu: OpenMenu, source: Source): boolean {
  const allowed = menu.players?.();
  const players = allowed && host.status().players;
  if (!players) return true;
  const seats = players.seats.filter(({ isLost }) => !isLost);
  const own = seats.filter(({ player }) => allowed.includes(player));
  const hasDevice = ({ device }: Seat): boolean => device === source.device;
  return own.length === 0 || own.some(hasDevice) || !seats.some(hasDevice);
}
