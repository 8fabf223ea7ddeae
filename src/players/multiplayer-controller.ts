import type { Observable } from 'rxjs';
import { PlayerSettings } from '../controls/player-settings.js';
import type { InputMapLike } from '../core/bindings/input-map.js';
import type { Device } from '../core/controls/controls.js';
import type { Frame } from '../core/frames/action-state.js';
import { PlayersFrame } from '../core/players/players-frame.js';
import type { Seating } from '../core/players/seating.js';
import { checkSeatOrder } from '../core/players/seats.js';
import type { PlayerOptions, Seat, SeatEvent, SeatOrder } from '../core/players/seats.js';
import { checkPlayer } from '../core/support/check.js';
import { Broadcast } from '../streams/broadcast.js';
import { ActionStatuses } from '../controller/action-statuses.js';
import { GameController } from '../controller/game-controller.js';
import type { ControllerOptions } from '../controller/options.js';
import type { LocalPlayers } from '../engine/options.js';
import { handOverPlayers } from './hand-over-players.js';
import type { SeatedPlayers } from './seated-players.js';
import { PlayerSeat } from './player-seat.js';

/** Keeps each player's polled statuses in step with everyone's. */
class MultiplayerStatuses extends ActionStatuses {
  /** Player 1's first. */
  readonly players: readonly ActionStatuses[];

  constructor(maxPlayers: number) {
    super();
    this.players = Array.from({ length: maxPlayers }, () => new ActionStatuses());
    this.frame = new PlayersFrame(Array<Frame>(maxPlayers + 1).fill(this.frame), []);
  }

  override show(frame: Frame): void {
    super.show(frame);
    this.players.forEach((statuses, at) => statuses.show(frame.parts![at + 1]));
  }

  override combine(frames: readonly Frame[], make: (frames: readonly Frame[]) => Frame): Frame {
    const { parts, seats } = frames.at(-1) as PlayersFrame;
    return new PlayersFrame(
      parts.map((_, at) => make(frames.map((frame) => frame.parts![at]))),
      seats,
    );
  }
}

/** The seat events that lead from `before` to `after`. */
function seatChanges(before: readonly Seat[], after: readonly Seat[]): SeatEvent[] {
  const find = (seats: readonly Seat[], player: number): Seat | undefined =>
    seats.find((seat) => seat.player === player);
  const left = before.filter(({ player }) => !find(after, player));
  return [
    ...left.map(({ player, device }): SeatEvent => ({ type: 'left', player, device })),
    ...after.flatMap(({ player, device, share, isLost }) => {
      const old = find(before, player);
      const types: SeatEvent['type'][] = old ? [] : ['joined'];
      if (isLost && !old?.isLost) types.push('lost');
      if (!isLost && old && (old.isLost || old.device !== device)) types.push('reclaimed');
      return types.map((type) => ({ type, player, device, ...(share && { share }) }));
    }),
  ];
}

/** What `createController` returns when it is given `localPlayers`. */
export class MultiplayerController extends GameController {
  readonly player$: Observable<SeatEvent>;
  readonly maxPlayers: number;
  protected override readonly handOver = handOverPlayers;
  private readonly seats: readonly PlayerSeat[];
  /** The seats as `player$` has reported them. During a playback those are the tape's. */
  private reported: readonly Seat[] = [];

  constructor(
    map: InputMapLike,
    options: ControllerOptions,
    private readonly playerOptions: PlayerOptions & LocalPlayers,
  ) {
    const statuses = new MultiplayerStatuses(playerOptions.maxPlayers);
    super(map, options, statuses, (to) => new PlayerSettings(options, playerOptions, to));
    const { core, input$ } = this;
    this.maxPlayers = playerOptions.maxPlayers;
    this.followKeys(core.registry.settings as PlayerSettings);
    this.seats = statuses.players.map((own, at) => new PlayerSeat(core, at + 1, own, input$));
    const changes = new Broadcast<SeatEvent>();
    this.player$ = core.whileRunning(changes, () => seatChanges([], this.reported));
    core.session.changes.stream.subscribe(() => {
      const events = seatChanges(this.reported, this.seating.seats.all);
      this.reported = this.seating.seats.all;
      core.gate.onBehalfOf(this.isPlaying, () => events.forEach((event) => changes.next(event)));
    });
  }

  get players(): PlayerSeat[] {
    return this.seating.seats.all.map(({ player }) => this.player(player));
  }

  get isJoining(): boolean {
    return this.seating.seats.isOpen;
  }

  private get seating(): Seating {
    return (this.core.session.current.group as SeatedPlayers).seating;
  }

  player(number: number): PlayerSeat {
    checkPlayer('controller.player', number, this.maxPlayers);
    return this.seats[number - 1];
  }

  setJoining(isOpen: boolean): void {
    this.core.command('players', () => ({
      type: 'players',
      order: { type: 'joining', isOpen: !!isOpen },
    }));
  }

  join(device: Device, share = 0, at?: number): void {
    this.order('join', { type: 'seat', device, share, at });
  }

  freeSeat(player: number): void {
    this.order('freeSeat', { type: 'unseat', player });
  }

  swapSeats(player: number, other: number): void {
    this.order('swapSeats', { type: 'swap', player, other });
  }

  private order(place: string, given: SeatOrder): void {
    const order = checkSeatOrder(place, given, this.playerOptions);
    this.core.command('players', () => ({ type: 'players', order }));
  }

  /** Tells the seating whose each key is, whenever a change of bindings has changed that. */
  private followKeys(settings: PlayerSettings): void {
    const { core, playerOptions } = this;
    const { keyboardSeats, join } = playerOptions;
    let told = JSON.stringify({ keyboardSeats, join });
    const tell = (): void => {
      const { options } = settings.split!;
      const json = JSON.stringify(options);
      if (json === told || !core.gate.allows('define')) return;
      told = json;
      core.command('define', () => ({ type: 'players', order: { type: 'keys', options } }));
    };
    settings.seats = (): readonly Seat[] => core.session.live.group!.status.seats;
    if (!keyboardSeats) return;
    core.session.changes.stream.subscribe(tell);
    tell();
  }
}
