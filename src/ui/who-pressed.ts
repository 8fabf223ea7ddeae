// Which device, and which player, is behind the click or the action that is being handled.

import { Subscription } from 'rxjs';
import { checkHost, type InputHost, type SeatHost } from '../controls/input-host.js';
import { isFull } from '../controls/joining.js';
import { likelyDevice } from '../controls/prompts.js';
import type { Control, Device } from '../core/controls/controls.js';
import type { RawInput } from '../core/events/events.js';
import { sharesOf } from '../core/players/key-owners.js';
import { type PlayersStatus, type Seat, seatOf } from '../core/players/seats.js';
import { check, checkPlayer } from '../core/support/check.js';
import { listen } from '../devices/dom.js';

export interface Presser {
  /** `'keyboard'` stands for the mouse too. */
  readonly device: Device;
  /** Which of `keyboardSeats`, or else 0. */
  readonly share: number;
  /** Undefined for a device without a seat. */
  readonly player: number | undefined;
}

type Source = Pick<RawInput, 'device'> & Partial<Pick<RawInput, 'control'>>;

/** What a host's menus know of the presses in them. */
interface Presses {
  /** The pad's press that a menu is acting on. */
  pad?: Source;
  /** The latest key or pointer to go down. A click does not say which key made it, and in Safari not even that it was a finger. */
  down?: Source;
  /** The latest key event or click. Inside a shadow root, `window.event` does not give it. */
  event?: Event;
}

const presses = new WeakMap<InputHost, Presses>();
/** By host, the device that `seatWhoPressed` seated last. */
const seatedForPlay = new WeakMap<InputHost, Device>();

const pressesOf = (host: InputHost): Presses =>
  presses.get(host) ?? presses.set(host, {}).get(host)!;

function sourceOf(event: Event): Source {
  const { code, pointerType, detail } = event as KeyboardEvent & PointerEvent;
  if (pointerType === 'touch' || event.type.startsWith('touch')) return { device: 'touch' };
  const isClickOfKey = event.type === 'click' && !detail;
  return {
    device: 'keyboard',
    control: (code ?? (isClickOfKey ? 'Enter' : 'MouseLeft')) as Control,
  };
}

export function watchPresses(host: InputHost): Subscription {
  const [lifetime, known] = [new Subscription(), pressesOf(host)];
  for (const type of ['keydown', 'pointerdown', 'click']) {
    listen(lifetime, window, type, (event) => {
      if (type !== 'click') known.down = sourceOf(event);
      known.event = event;
    });
  }
  return lifetime;
}

/** Runs `work` as the doing of a pad's press. */
export function asPressOf(host: InputHost, pad: Source, work: () => void): void {
  const known = pressesOf(host);
  known.pad = pad;
  try {
    work();
  } finally {
    known.pad = undefined;
  }
}

function currentSource(host: InputHost): Source {
  const { pad, down, event: watched } = pressesOf(host);
  if (pad) return pad;
  if (watched?.eventPhase) return (watched.type === 'click' && down) || sourceOf(watched);
  const { event } = globalThis;
  if (event instanceof UIEvent && /^(key|pointer|mouse|touch|click)/.test(event.type))
    return sourceOf(event);
  return host.status().device ?? likelyDevice();
}

/** Menus have the same keys for all who share a keyboard, so a key of an empty share is taken for a seated one's. */
function seatOfSource({ seats }: PlayersStatus, device: Device, share: number): Seat | undefined {
  const own = seats.filter((seat) => seat.device === device && !seat.isLost);
  return own.find((seat) => seat.share === share) ?? own.at(0);
}

/**
 * The device that made the click, or the action, whose handler is running. It knows a pad's click in
 * a navigated menu from the mouse's. Call it before any `await`: later it gives the device used last.
 */
export function whoPressed(host: InputHost): Presser {
  checkHost('whoPressed: the argument', host);
  return presserOf(host, false);
}

/** If they `mayBeNew`, a key that joins an empty share is that share's. */
function presserOf(host: InputHost, mayBeNew: boolean): Presser {
  const { device, control = '' } = currentSource(host);
  const { players } = host.status();
  const shares = device === 'keyboard' ? players?.keyboardSeats : undefined;
  const share = sharesOf(shares ?? []).get(control) ?? 0;
  const joins =
    players?.keyOwners?.get(control) === 0 && (players.join?.includes(control as Control) ?? true);
  const seat = players && !(mayBeNew && joins) ? seatOfSource(players, device, share) : undefined;
  return { device, share: seat?.share ?? share, player: seat?.player };
}

/**
 * Call it in the handler of Play, so that whoever pressed it plays. If the only player was seated in
 * this way, they are taken to have changed devices, and keep their number. With `at`, the presser
 * chooses that seat, and swaps with whoever has it. Returns false if there is no seat for them.
 */
export function seatWhoPressed(host: SeatHost, { at }: { readonly at?: number } = {}): boolean {
  checkHost('seatWhoPressed: the first argument', host);
  const { device, share, player } = presserOf(host, at !== undefined);
  const { players } = host.status();
  check(!!players, 'For seatWhoPressed, the option players', 'given', undefined);
  const { seats, maxPlayers } = players!;
  if (at !== undefined) checkPlayer('seatWhoPressed: at', at, maxPlayers);
  const isOnlySeatTheirs = seats.length === 1 && seats[0].device === seatedForPlay.get(host);
  const hasRoom = at ? seats.length < maxPlayers || seatOf(players, at)!.isLost : !isFull(players!);
  const replaced = isOnlySeatTheirs && !at ? seats[0].player : undefined;
  if (player && !at) return true;
  if (!player && !hasRoom && !replaced) return false;
  if (at) seatedForPlay.delete(host);
  else seatedForPlay.set(host, device);
  if (replaced) host.freeSeat(replaced);
  // By device and not by number, since a `pipeHost` may not have heard yet that this press has joined.
  host.join(device, share, at ?? replaced);
  return true;
}
