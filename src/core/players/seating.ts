import { isButton, sourcesOf } from '../controls/control-kind.js';
import { isDown, isPad, type Control, type Device } from '../controls/controls.js';
import type { RawInput } from '../events/events.js';
import { Holdings } from '../events/holdings.js';

export interface PlayerOptions {
  /** Default: 4. */
  readonly maxPlayers?: number;
  /** The controls that join. Default: any button. */
  readonly join?: readonly Control[];
  /**
   * Splits the keyboard and the mouse among players: each list is one player's controls. By default
   * they are one player's.
   */
  readonly keyboardSeats?: readonly (readonly Control[])[];
}

/** Players count from 1, and keep their numbers. */
export type PlayerEvent =
  | {
      readonly type: 'joined' | 'lost' | 'reclaimed' | 'left';
      readonly player: number;
      readonly device: Device;
    }
  | { readonly type: 'input'; readonly player: number; readonly input: RawInput };

/** A device, or a share of the keyboard. */
interface Seat {
  readonly device: Device;
  readonly holdings: Holdings<RawInput>;
  /** Buttons that are down and that no player has seen go down. */
  readonly unheard: Set<Control>;
  id?: string;
  player?: number;
}

/** The state machine behind `assignPlayers`. */
export class Seating {
  private readonly seats = new Map<string | number, Seat>();
  /** The seat of each player, even one whose pad is lost. */
  private readonly players = new Map<number, Seat>();
  private readonly keyboardSeats: Map<string, number> | undefined;
  private readonly joins: Set<string> | undefined;

  constructor(
    private readonly out: { next(event: PlayerEvent): void },
    private readonly options: PlayerOptions,
  ) {
    const shares = options.keyboardSeats?.flatMap((controls, seat) =>
      controls.flatMap(sourcesOf).map((name) => [name, seat] as const),
    );
    this.keyboardSeats = shares && new Map(shares);
    this.joins = options.join && new Set(options.join.flatMap(sourcesOf));
  }

  input(event: RawInput): void {
    const { control, value } = event;
    const seat = this.seatOf(event);
    if (!seat) return;
    const isPress = isButton(control) && !event.delta && control !== 'PadConnected';
    const wasUnheard = seat.unheard.has(control);
    const isUnheard =
      isPress && (wasUnheard || seat.player === undefined) && isDown(value, wasUnheard);
    if (isUnheard) seat.unheard.add(control);
    else seat.unheard.delete(control);
    if (!isUnheard && !wasUnheard) seat.holdings.track(event);

    if (seat.player !== undefined && !wasUnheard)
      this.out.next({ type: 'input', player: seat.player, input: event });
    if (control === 'PadConnected')
      return value ? this.connect(seat, event.id) : this.disconnect(seat);
    if (
      seat.player === undefined &&
      isUnheard &&
      value >= 0.5 &&
      (this.joins?.has(control) ?? true)
    )
      this.join(seat);
  }

  leave(player: number): void {
    const seat = this.players.get(player);
    if (!seat) return;
    this.players.delete(player);
    for (const input of seat.player === undefined ? [] : seat.holdings.cancellations('layer')) {
      if (input.control === 'PadConnected') continue;
      this.out.next({ type: 'input', player, input });
      if (!isButton(input.control)) continue;
      seat.unheard.add(input.control);
      seat.holdings.track(input);
    }
    seat.player = undefined;
    this.out.next({ type: 'left', player, device: seat.device });
  }

  private seatOf({ device, control }: RawInput): Seat | undefined {
    const isDesk = device === 'keyboard' || device === 'mouse';
    const name = isDesk ? (this.keyboardSeats ? this.keyboardSeats.get(control) : 0) : device;
    if (name === undefined || device === 'game') return undefined;
    if (!this.seats.has(name))
      this.seats.set(name, {
        device: isDesk ? 'keyboard' : device,
        holdings: new Holdings(),
        unheard: new Set(),
      });
    return this.seats.get(name);
  }

  private lost(): [number, Seat][] {
    return [...this.players]
      .filter(([, seat]) => seat.player === undefined)
      .sort(([a], [b]) => a - b);
  }

  /** An id names a model and not a unit, so among equal pads the old index decides. */
  private connect(seat: Seat, id: string | undefined): void {
    seat.id = id;
    const alike = this.lost().filter(([, old]) => old.id === id);
    const [player] = alike.find(([, old]) => old.device === seat.device) ?? alike.at(0) ?? [];
    if (player !== undefined && seat.player === undefined) this.sit(seat, player, 'reclaimed');
  }

  private disconnect(seat: Seat): void {
    const { player, device } = seat;
    this.seats.delete(device);
    seat.player = undefined;
    if (player !== undefined) this.out.next({ type: 'lost', player, device });
  }

  /** A lost player's number waits for their pad, unless the table is full. */
  private join(seat: Seat): void {
    let player = 1;
    while (this.players.has(player)) player++;
    const [lost] = this.lost().at(0) ?? [];
    if (player <= (this.options.maxPlayers ?? 4)) this.sit(seat, player, 'joined');
    else if (lost !== undefined && isPad(seat.device)) this.sit(seat, lost, 'reclaimed');
  }

  private sit(seat: Seat, player: number, type: 'joined' | 'reclaimed'): void {
    seat.player = player;
    this.players.set(player, seat);
    this.out.next({ type, player, device: seat.device });
    for (const input of seat.holdings.held()) this.out.next({ type: 'input', player, input });
  }
}
