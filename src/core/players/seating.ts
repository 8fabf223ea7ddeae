import { isButton, isPosition, sourcesOf } from '../controls/control-kind.js';
import { isDown, isPad, type Control, type Device } from '../controls/controls.js';
import { cancelInput, type RawInput } from '../events/events.js';
import { DeviceTables } from '../support/device-tables.js';
import { entriesOf } from '../support/table.js';
import { DuplicatePads } from './duplicate-pads.js';
import { sharesOf } from './key-owners.js';
import {
  Seats,
  type OldSeatingRules,
  type PlayerOptions,
  type SeatEvent,
  type SeatOrder,
} from './seats.js';

/** Seats are counted from 1, so this is where the input of a device without one goes. */
export const UNSEATED = 0;
/** The owner of a button whose events are dropped until it is up again. */
const NOBODY = -1;

/** What `assignPlayers` did by default before format version 3. */
const OLD_DEFAULTS: OldSeatingRules = { reclaim: 'first' };

/** One control of one device. */
interface Line {
  readonly isButton: boolean;
  readonly isPad: boolean;
  last: RawInput;
  isDown: boolean;
  /** Who gets its events. That stays so while a button is down, whatever becomes of the seats. */
  player: number;
  /** Orders lines by when they left rest. */
  since: number;
}

export interface SeatingListener {
  input(player: number, event: RawInput): void;
  seat(event: SeatEvent): void;
  /** While it returns true, the device's input goes to its current owner, and changes no seat. */
  isFrozen?(device: Device): boolean;
  /** The time, by which two people's presses are told from one pad that is shown twice. */
  readonly now?: () => number;
}

/**
 * The state machine behind `assignPlayers` and `localPlayers`. `Seats` knows who sits where. This
 * watches the devices for presses that join, and says whose each event is.
 */
export class Seating {
  readonly seats: Seats;

  /** On an old tape, whose a key of a split keyboard is, where bindings say more than `keyboardSeats` does. */
  ownerOfKey: ((control: Control) => number | undefined) | undefined;
  private readonly lines = new DeviceTables<Line>();
  private readonly connections = new Map<Device, RawInput>();
  private shares: Map<string, number> | undefined;
  private joins: Set<string> | undefined;
  private readonly detector: DuplicatePads;
  /** Under the old rules, the line of the press that seated a pad, until any other is pressed. */
  private joiningPress: Line | undefined;
  private count = 0;

  /** Only the options on an old controller's tape have rules, and those always have `reclaim`. */
  constructor(
    private readonly listener: SeatingListener,
    public options: PlayerOptions & OldSeatingRules,
  ) {
    this.readKeys();
    this.seats = new Seats(options);
    if (options.reclaim) this.seats.oldRules = options;
    this.detector = new DuplicatePads(this.seats.duplicates, listener.now);
  }

  input(event: RawInput): void {
    const { control, value } = event;
    if (control === 'PadConnected') return this.connect(event);
    const line = this.lineOf(event);
    const { last, isDown: wasDown } = line;
    if (last.value === 0) line.since = ++this.count;
    if (!wasDown) line.player = this.ownerOf(event);
    line.last = event;
    line.isDown = line.isButton && isDown(value, wasDown);
    const isPushed = Math.abs(value) >= 0.5;
    if (isPushed !== Math.abs(last.value) >= 0.5) this.cross(line, isPushed, wasDown);
    if (line.player !== NOBODY) this.listener.input(line.player, event);
  }

  /** Who would get the control's next event. */
  ownerOf({ device, control }: Pick<RawInput, 'device' | 'control'>): number {
    const { seats, shares } = this;
    if (device !== 'keyboard' && device !== 'mouse')
      return seats.playerAt(device) ?? (seats.duplicates.has(device) ? NOBODY : UNSEATED);
    const share = this.shareOf(control);
    const bound = shares && this.ownerOfKey?.(control);
    return (
      bound ?? (share === undefined ? undefined : seats.playerAt('keyboard', share)) ?? UNSEATED
    );
  }

  /** Which of `keyboardSeats` lists the control. Without them, the keyboard is one share. */
  shareOf(control: string): number | undefined {
    return this.shares ? this.shares.get(control) : 0;
  }

  /** The share of the keyboard that this key would seat, if it were given to `input`. */
  shareToJoin(key: RawInput): number | undefined {
    const share = this.shareOf(key.control);
    const isAsking = key.value >= 0.5 && this.mayJoin({ player: this.ownerOf(key), last: key });
    if (!isAsking || share === undefined) return undefined;
    return this.seats.seatFor({ device: key.device, share }, false) ? share : undefined;
  }

  execute(order: SeatOrder): void {
    if (order.type === 'seat') this.join(order.device, order.share, order.at);
    else if (order.type === 'unseat') this.leave(order.player);
    else if (order.type === 'swap') this.swap(order.player, order.other);
    else {
      this.options = { ...this.options, ...order.options };
      this.readKeys();
      this.reroute();
    }
  }

  /** Seats a device as its press would, even while joining is closed. Whoever has the number `at` moves to the device's old one, or to a free one. */
  private join(given: Device, share: number, at: number | undefined): void {
    const device = given === 'mouse' ? 'keyboard' : given;
    const place = { device, share, id: this.connections.get(device)?.id };
    const { seats } = this;
    if (!at) return this.sit(seats.take(place, true));
    const own = seats.playerAt(device, share);
    if (own) return this.swap(own, at);
    if (seats.all.some(({ player, isLost }) => player === at && !isLost)) {
      const free = seats.firstFree();
      if (!free) return;
      this.swap(at, free);
    }
    this.sit(seats.put(place, at));
  }

  leave(player: number): void {
    const event = this.seats.free(player);
    if (event) this.reroute(() => this.listener.seat(event));
  }

  /** Both leave, and each joins with the other's number. Either seat may be empty. */
  private swap(player: number, other: number): void {
    const { seats } = this;
    const moving = seats.all.filter((seat) => seat.player === player || seat.player === other);
    if (player === other) return;
    for (const seat of moving) this.leave(seat.player);
    for (const seat of moving) {
      this.sit(seats.put(seat, seat.player === player ? other : player));
      const lost = seat.isLost && seats.lose(seat.device);
      if (lost) this.listener.seat(lost);
    }
  }

  private readKeys(): void {
    const { keyboardSeats, join } = this.options;
    this.shares = keyboardSeats && sharesOf(keyboardSeats);
    this.joins = join && new Set(join.flatMap(sourcesOf));
  }

  /** Takes each control from a player who no longer has it, and after `between` gives it to the new one. */
  reroute(between?: () => void): void {
    const lines = entriesOf(this.lines.all).flatMap(entriesOf);
    const moved = lines
      .filter(
        ({ last, player }) =>
          !last.delta && last.value && player !== NOBODY && player !== this.ownerOf(last),
      )
      .sort((a, b) => a.since - b.since);
    for (const { last, player } of moved) {
      if (!isPosition(last.control)) this.listener.input(player, cancelInput(last, 'layer'));
    }
    between?.();
    for (const line of moved) {
      line.player = line.isDown ? NOBODY : this.ownerOf(line.last);
      if (line.player !== NOBODY) this.listener.input(line.player, line.last);
    }
  }

  private lineOf(event: RawInput): Line {
    const { device, control } = event;
    return (this.lines.of(device)[control] ??= {
      isButton: isButton(control) && !event.delta,
      isPad: isPad(device),
      last: { device, control, value: 0 },
      isDown: false,
      player: UNSEATED,
      since: 0,
    });
  }

  /** Only a pad's events say whether they are of an old recording. */
  private noteRules({ rules }: RawInput): void {
    if (!this.options.reclaim) this.seats.oldRules = rules === undefined ? undefined : OLD_DEFAULTS;
  }

  /** A control has gone past half way, or back. `wasDelivered`: a player has had the start of this press. */
  private cross(line: Line, isPushed: boolean, wasDelivered: boolean): void {
    const { seats, detector } = this;
    const { device, control, value, cancelled } = line.last;
    if (line.isPad) this.noteRules(line.last);
    const isPress = line.isButton && value >= 0.5;
    if (seats.oldRules) {
      if (isPress) this.pressUnderOldRules(line, wasDelivered, seats.oldRules);
    } else if (!line.isPad) {
      if (isPress && this.mayJoin(line)) this.joinBy(line, wasDelivered);
    } else if (isPushed) {
      const repeated = detector.press(device, control);
      if (!isPress || seats.duplicates.has(device) || this.listener.isFrozen?.(device)) return;
      if (line.player > UNSEATED) {
        if (repeated?.hasJoined && repeated.control === control && detector.isTimed)
          this.undoJoining(repeated.device, device);
      } else if (repeated) this.ignore(line, wasDelivered, repeated.device);
      else if (this.mayJoin(line) && this.joinBy(line, wasDelivered)) detector.noteJoined();
    } else if (detector.release(device, control) && !cancelled) {
      if (!line.isButton || !(this.joins?.has(control) ?? true)) return;
      seats.duplicates.delete(device);
      if (this.mayJoin(line)) this.joinBy(line, wasDelivered);
    }
  }

  private pressUnderOldRules(line: Line, wasDelivered: boolean, rules: OldSeatingRules): void {
    const { seats, joiningPress } = this;
    const { device } = line.last;
    if (line.player <= UNSEATED && this.listener.isFrozen?.(device)) return;
    this.joiningPress = undefined;
    if (!this.mayJoin(line)) return;
    const original = seats.duplicates.get(device);
    if (original && entriesOf(this.lines.all[original] ?? {}).some((other) => other.isDown)) return;
    seats.duplicates.delete(device);
    if (rules.ignoreTwins && line.isPad && joiningPress?.isDown)
      this.ignore(line, wasDelivered, joiningPress.last.device);
    else if (this.joinBy(line, wasDelivered) && line.isPad) this.joiningPress = line;
  }

  private mayJoin({ player, last: { device, control } }: Pick<Line, 'player' | 'last'>): boolean {
    if (player > UNSEATED || this.listener.isFrozen?.(device)) return false;
    return this.joins?.has(control) ?? true;
  }

  /** Keeps the line's pad from everyone, as a duplicate of `original`. */
  private ignore(line: Line, wasDelivered: boolean, original: Device): void {
    this.seats.duplicates.set(line.last.device, original);
    if (!wasDelivered) line.player = NOBODY;
    this.reroute();
  }

  /** The copy of a seated pad reported its press first, and so has just taken a seat. */
  private undoJoining(copy: Device, original: Device): void {
    this.seats.duplicates.set(copy, original);
    const event = this.seats.giveBack(copy);
    this.reroute(() => event && this.listener.seat(event));
  }

  /** Returns whether there was a seat for the line's device. */
  private joinBy(line: Line, wasDelivered: boolean): boolean {
    const isDesk = line.last.device === 'keyboard' || line.last.device === 'mouse';
    const device = isDesk ? 'keyboard' : line.last.device;
    const share = isDesk ? this.shareOf(line.last.control) : 0;
    const id = this.connections.get(device)?.id;
    const event = share === undefined ? undefined : this.seats.take({ device, share, id }, false);
    if (event && !wasDelivered) line.player = NOBODY;
    this.sit(event);
    return !!event;
  }

  private sit(event: SeatEvent | undefined): void {
    if (!event) return;
    this.reroute(() => {
      this.listener.seat(event);
      const connection = this.connections.get(event.device);
      if (connection) this.listener.input(event.player, connection);
    });
  }

  private connect(event: RawInput): void {
    const { device, value, id } = event;
    this.noteRules(event);
    if (value) this.connections.set(device, event);
    else {
      this.connections.delete(device);
      // Our own sources have cancelled what the pad held, but not every source does.
      for (const { last } of entriesOf(this.lines.all[device] ?? {}))
        if (last.value && !last.delta) this.input(cancelInput(last, 'unplug'));
    }
    this.listener.input(this.seats.playerAt(device) ?? UNSEATED, event);
    if (value) return this.sit(this.seats.welcomeBack({ device, share: 0, id }));
    const lost = this.seats.lose(device);
    if (lost) this.listener.seat(lost);
  }
}
