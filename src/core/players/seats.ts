import { isPad, type Control, type Device } from '../controls/controls.js';
import type { RawInput } from '../events/events.js';
import { check, checkCount, checkNotNamed, checkPlayer } from '../support/check.js';

/** Each list is the controls of one share of the keyboard and the mouse. */
export type KeyboardSeats = readonly (readonly Control[])[];

export interface PlayerOptions {
  /** Default: 4. */
  readonly maxPlayers?: number;
  /** The controls that join. Default: any button. */
  readonly join?: readonly Control[];
  /**
   * Splits the keyboard and the mouse among players: each list is one player's controls. By default
   * they are one player's.
   */
  readonly keyboardSeats?: KeyboardSeats;
}

/** The rules of seating that an old recording was played under. */
export interface OldSeatingRules {
  /**
   * With `'first'`, a lost seat went to any pad of its model, or to another pad once the table was
   * full. `'sure'` is today's rule.
   */
  readonly reclaim?: 'first' | 'sure';
  /** Whether a duplicate pad was looked for, by the order of presses alone. */
  readonly ignoreTwins?: boolean;
}

/** Players count from 1, and keep their numbers. */
export interface SeatEvent {
  readonly type: 'joined' | 'lost' | 'reclaimed' | 'left';
  readonly player: number;
  readonly device: Device;
  /** Which of `keyboardSeats` they took, if not the first. */
  readonly share?: number;
}

export type PlayerEvent =
  SeatEvent | { readonly type: 'input'; readonly player: number; readonly input: RawInput };

/** A device, or a share of the keyboard. */
export interface Place {
  readonly device: Device;
  readonly share: number;
  /** A pad's model. */
  readonly id?: string;
}

export interface Seat extends Place {
  readonly player: number;
  readonly isLost: boolean;
}

/** Who sits where. */
export interface PlayersStatus {
  readonly maxPlayers: number;
  readonly seats: readonly Seat[];
  /** With `keyboardSeats`, whose each key is. 0 is an empty seat's, and a key that is absent is nobody's. */
  readonly keyOwners?: ReadonlyMap<string, number>;
  /** The keys of each share, as its bindings have changed them. */
  readonly keyboardSeats?: KeyboardSeats;
  /** The controls that join, as bindings have changed them. Undefined for any button. */
  readonly join?: readonly Control[];
  /** False while joining is closed. Only a controller knows this. */
  readonly isJoining?: boolean;
  /** The pads that are ignored, each with the pad that it repeats. Only a controller knows these. */
  readonly duplicates?: ReadonlyMap<Device, Device>;
}

/** What a game, or its host, can tell the seating. Tapes hold these. */
export type SeatOrder =
  | { readonly type: 'seat'; readonly device: Device; readonly share: number; readonly at?: number }
  | { readonly type: 'unseat'; readonly player: number }
  | { readonly type: 'swap'; readonly player: number; readonly other: number }
  | { readonly type: 'keys'; readonly options: Pick<PlayerOptions, 'keyboardSeats' | 'join'> };

/** The taped values in which a `pipeHost` gives those to `assignPlayers`. The one of keys stays set. */
export const SEATS_VALUE = 'marblepad.seats';
export const KEYS_VALUE = 'marblepad.keys';

export const MOST_PLAYERS = 64;

export const seatOf = (players: PlayersStatus | undefined, player?: number): Seat | undefined =>
  players?.seats.find((seat) => seat.player === player);

export function checkSeatOrder(
  place: string,
  order: SeatOrder,
  { maxPlayers = 4, keyboardSeats }: PlayerOptions,
): SeatOrder {
  if ('player' in order) checkPlayer(place, order.player, maxPlayers);
  if ('other' in order) checkPlayer(place, order.other, maxPlayers);
  if (order.type !== 'seat') return order;
  const { device, share, at } = order;
  if (at !== undefined) checkPlayer(place, at, maxPlayers);
  const shares = ['keyboard', 'mouse'].includes(device) ? (keyboardSeats?.length ?? 1) : 1;
  const isDevice = typeof device === 'string' && device !== 'game';
  check(isDevice, `${place}: device`, "a player's device", device);
  const isShare = Number.isInteger(share) && share >= 0 && share < shares;
  check(isShare, `${place}: share`, `from 0 to ${shares - 1}`, share);
  return order;
}

/** The seats as one event of `assignPlayers` leaves them. A pad's model comes with its connection. */
export function seatsAfter(seats: readonly Seat[], event: PlayerEvent): readonly Seat[] {
  const { type, player } = event;
  const change = (fields: Partial<Seat>): Seat[] =>
    seats.map((seat) => (seat.player === player ? { ...seat, ...fields } : seat));
  if (type === 'input')
    return event.input.control === 'PadConnected' ? change({ id: event.input.id }) : seats;
  if (type === 'lost') return change({ isLost: true });
  const others = seats.filter((seat) => seat.player !== player);
  if (type === 'left') return others;
  const seat = { device: event.device, share: event.share ?? 0, player, isLost: false };
  return [...others, seat].sort((a, b) => a.player - b.player);
}

export function checkPlayerOptions(place: string, options: PlayerOptions): void {
  const { maxPlayers = 4, join = [], keyboardSeats = [] } = options;
  checkNotNamed(place, options, 'players', 'maxPlayers');
  check(Array.isArray(join), `${place}: join`, 'a list of controls', join);
  const isNested = Array.isArray(keyboardSeats) && keyboardSeats.every(Array.isArray);
  check(isNested, `${place}: keyboardSeats`, 'a list of lists of controls', keyboardSeats);
  checkCount(`${place}: maxPlayers`, maxPlayers);
  check(maxPlayers <= MOST_PLAYERS, `${place}: maxPlayers`, `at most ${MOST_PLAYERS}`, maxPlayers);
}

/**
 * Who sits where, and the rules by which a seat is taken, lost and given back. A lost seat goes to
 * its model of pad in its old slot, or to a pad of that model if no other lost seat had one, or else
 * to whichever device next presses to join.
 */
export class Seats {
  /** By rising player number. It is replaced at every change. */
  all: readonly Seat[] = [];
  /** Whether a press can take a new seat. A lost one can be taken either way. */
  isOpen = true;
  /** The pads that only repeat another, each with that other. */
  readonly duplicates = new Map<Device, Device>();
  /** Set while the input is that of an old recording. */
  oldRules: OldSeatingRules | undefined;
  /** The lost seat that was last taken, unless a new one has been since. */
  private replaced: Seat | undefined;

  constructor(private readonly options: PlayerOptions) {}

  playerAt(device: Device, share = 0): number | undefined {
    const { all } = this;
    for (let index = 0; index < all.length; index++) {
      const seat = all[index];
      if (seat.device === device && seat.share === share && !seat.isLost) return seat.player;
    }
    return undefined;
  }

  /** The lowest number that nobody has, not even with a lost pad. */
  firstFree(): number | undefined {
    const { maxPlayers = 4 } = this.options;
    let player = 1;
    while (this.all.some((seat) => seat.player === player)) player++;
    return player <= maxPlayers ? player : undefined;
  }

  /** The number of the seat that `take` would give. */
  seatFor(place: Place, isForced: boolean): number | undefined {
    if (this.playerAt(place.device, place.share)) return undefined;
    const player = this.isOpen || isForced ? this.firstFree() : undefined;
    const lost = this.all.filter(({ isLost }) => isLost);
    const lostSeat = lost.find(({ id }) => id === place.id) ?? lost.at(0);
    if (lostSeat && this.oldRules?.reclaim !== 'first') return lostSeat.player;
    if (player) return player;
    return lostSeat && isPad(place.device) ? lost[0].player : undefined;
  }

  take(place: Place, isForced: boolean): SeatEvent | undefined {
    const player = this.seatFor(place, isForced);
    return player ? this.put(place, player) : undefined;
  }

  /** An id names a model and not a unit, so among equal pads the old slot decides. */
  welcomeBack(place: Place): SeatEvent | undefined {
    if (this.playerAt(place.device)) return undefined;
    const alike = this.all.filter(({ isLost, id }) => isLost && id === place.id);
    const isInDoubt = alike.length > 1 && this.oldRules?.reclaim !== 'first';
    const seat =
      alike.find(({ device }) => device === place.device) ?? (isInDoubt ? undefined : alike.at(0));
    return seat && this.put(place, seat.player);
  }

  lose(device: Device): SeatEvent | undefined {
    for (const pair of this.duplicates) if (pair.includes(device)) this.duplicates.delete(pair[0]);
    const player = this.playerAt(device);
    this.all = this.all.map((seat) => (seat.player === player ? { ...seat, isLost: true } : seat));
    return player ? { type: 'lost', player, device } : undefined;
  }

  free(player: number): SeatEvent | undefined {
    const seat = this.all.find((other) => other.player === player);
    this.all = this.all.filter((other) => other !== seat);
    return seat && { type: 'left', player, device: seat.device };
  }

  /** Undoes the latest taking of a seat, which was this device's. A seat that was lost is lost again. */
  giveBack(device: Device): SeatEvent | undefined {
    const player = this.playerAt(device);
    const { replaced } = this;
    if (!player) return undefined;
    if (replaced?.player !== player) return this.free(player);
    this.all = this.all.map((seat) => (seat.player === player ? replaced : seat));
    return { type: 'lost', player, device: replaced.device };
  }

  /** Seats a place at a number that is free or lost. */
  put(place: Place, player: number): SeatEvent {
    this.replaced = this.all.find((seat) => seat.player === player);
    const others = this.all.filter((seat) => seat.player !== player);
    this.all = [...others, { ...place, player, isLost: false }].sort((a, b) => a.player - b.player);
    const { device, share } = place;
    return {
      type: this.replaced ? 'reclaimed' : 'joined',
      player,
      device,
      ...(share && { share }),
    };
  }
}
