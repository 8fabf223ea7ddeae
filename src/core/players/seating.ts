import { isButton, isPosition, sourcesOf } from '../controls/control-kind.js';
import { isDown, isPad, type Control, type Device } from '../controls/controls.js';
import { cancelInput, type RawInput } from '../events/events.js';
import { entriesOf, table, type Table } from '../support/table.js';
import { Seats, type PlayerOptions, type SeatEvent } from './seats.js';

/** Seats are counted from 1, so this is where the input of a device without one goes. */
export const UNSEATED = 0;
/** A button that nobody may hear of until it is up again. */
const NOBODY = -1;

export type PlayerEvent =
  SeatEvent | { readonly type: 'input'; readonly player: number; readonly input: RawInput };

/** One control of one device. */
interface Line {
  readonly isButton: boolean;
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
  /** While it says so, the device's input goes to whoever has it, and changes no seat. */
  isFrozen?(device: Device): boolean;
}

/**
 * The state machine behind `assignPlayers` and `localPlayers`. `Seats` knows who sits where. This
 * watches the devices for presses that join, and says whose each event is.
 */
export class Seating {
  readonly seats: Seats;

  /** Whose a key of a shared keyboard is, where bindings say more than `keyboardSeats` does. */
  ownerOfKey: ((control: Control) => number | undefined) | undefined;
  private readonly devices = table<Table<Line>>();
  private readonly connections = new Map<Device, RawInput>();
  private readonly shares: Map<string, number> | undefined;
  private readonly joins: Set<string> | undefined;
  /** The line of the press that seated a pad, until any other is pressed. */
  private joiningPress: Line | undefined;
  private count = 0;
  /** A pad's events come together, so this spares most of them a lookup. */
  private latest: { readonly device: Device; readonly lines: Table<Line> } | undefined = undefined;

  constructor(
    private readonly listener: SeatingListener,
    readonly options: PlayerOptions,
  ) {
    const shares = options.keyboardSeats?.flatMap((controls, share) =>
      controls.flatMap(sourcesOf).map((name) => [name, share] as const),
    );
    this.shares = shares && new Map(shares);
    this.joins = options.join && new Set(options.join.flatMap(sourcesOf));
    this.seats = new Seats(options);
  }

  input(event: RawInput): void {
    const { control, value } = event;
    if (control === 'PadConnected') return this.connect(event);
    const line = this.lineOf(event);
    const { last, isDown: wasDown } = line;
    if (!last.value) line.since = ++this.count;
    if (!wasDown) line.player = this.ownerOf(event);
    line.last = event;
    line.isDown = line.isButton && isDown(value, wasDown);
    if (line.isButton && value >= 0.5 && last.value < 0.5) this.press(line, wasDown);
    if (line.player !== NOBODY) this.listener.input(line.player, event);
  }

  /** Who would get the control's next event. */
  ownerOf({ device, control }: Pick<RawInput, 'device' | 'control'>): number {
    const { seats, shares } = this;
    if (device !== 'keyboard' && device !== 'mouse')
      return seats.playerAt(device) ?? (seats.twins.has(device) ? NOBODY : UNSEATED);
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

  /** Seats a device as its press would, even while joining is closed. */
  join(given: Device, share = 0): void {
    const device = given === 'mouse' ? 'keyboard' : given;
    const place = { device, share, id: this.connections.get(device)?.id };
    this.sit(this.seats.take(place, true));
  }

  leave(player: number): void {
    const event = this.seats.free(player);
    if (event) this.reroute(() => this.listener.seat(event));
  }

  /** Takes each control from a player who no longer has it, and after `between` gives it to the new one. */
  reroute(between?: () => void): void {
    const lines = entriesOf(this.devices).flatMap(entriesOf);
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
    if (this.latest?.device !== device)
      this.latest = { device, lines: (this.devices[device] ??= table()) };
    return (this.latest.lines[control] ??= {
      isButton: isButton(control) && !event.delta,
      last: { device, control, value: 0 },
      isDown: false,
      player: UNSEATED,
      since: 0,
    });
  }

  private press(line: Line, wasHeard: boolean): void {
    if (line.player > UNSEATED) return void (this.joiningPress = undefined);
    if (this.listener.isFrozen?.(line.last.device)) return;
    const { seats, joiningPress } = this;
    const { control } = line.last;
    const isDesk = line.last.device === 'keyboard' || line.last.device === 'mouse';
    const device = isDesk ? 'keyboard' : line.last.device;
    this.joiningPress = undefined;
    if (!(this.joins?.has(control) ?? true)) return;
    const original = seats.twins.get(device);
    // A true twin does nothing that its original is not doing.
    if (original && entriesOf(this.devices[original] ?? {}).some((other) => other.isDown)) return;
    seats.twins.delete(device);
    if (this.options.ignoreTwins && isPad(device) && joiningPress?.isDown) {
      seats.twins.set(device, joiningPress.last.device);
      if (!wasHeard) line.player = NOBODY;
      return this.reroute();
    }
    const share = isDesk ? this.shareOf(control) : 0;
    const id = this.connections.get(device)?.id;
    const event = share === undefined ? undefined : seats.take({ device, share, id }, false);
    if (!event) return;
    if (!wasHeard) line.player = NOBODY;
    if (isPad(device)) this.joiningPress = line;
    this.sit(event);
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
    if (value) this.connections.set(device, event);
    else {
      this.connections.delete(device);
      // Our own sources have cancelled what the pad held, but not every source does.
      for (const { last } of entriesOf(this.devices[device] ?? {}))
        if (last.value && !last.delta) this.input(cancelInput(last, 'unplug'));
    }
    this.listener.input(this.seats.playerAt(device) ?? UNSEATED, event);
    if (value) return this.sit(this.seats.welcomeBack({ device, share: 0, id }));
    const lost = this.seats.lose(device);
    if (lost) this.listener.seat(lost);
  }
}
