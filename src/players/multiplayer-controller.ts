import type { Observable } from 'rxjs';
import type { InputMapLike } from '../core/bindings/input-map.js';
import type { Device } from '../core/controls/controls.js';
import type { Frame } from '../core/frames/action-state.js';
import { PlayersFrame } from '../core/players/players-frame.js';
import type { Seating } from '../core/players/seating.js';
import type { Seat, SeatEvent } from '../core/players/seats.js';
import { check, checkPlayer } from '../core/support/check.js';
import { Broadcast } from '../streams/broadcast.js';
import { ActionStatuses } from '../controller/action-statuses.js';
import { GameController } from '../controller/game-controller.js';
import type { ControllerOptions } from '../controller/options.js';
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
  protected override readonly handOver = handOverPlayers;
  private readonly seats: readonly PlayerSeat[];
  /** The seats as `player$` has reported them. During a playback those are the tape's. */
  private reported: readonly Seat[] = [];

  constructor(
    map: InputMapLike,
    options: ControllerOptions,
    readonly maxPlayers: number,
  ) {
    const statuses = new MultiplayerStatuses(maxPlayers);
    super(map, options, statuses);
    const { core, input$ } = this;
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

  join(device: Device, share = 0): void {
    const shares = ['keyboard', 'mouse'].includes(device)
      ? (this.seating.options.keyboardSeats?.length ?? 1)
      : 1;
    check(
      typeof device === 'string' && device !== 'game',
      'join: device',
      "a player's device",
      device,
    );
    check(
      Number.isInteger(share) && share >= 0 && share < shares,
      'join: share',
      `from 0 to ${shares - 1}`,
      share,
    );
    this.core.command('players', () => ({
      type: 'players',
      order: { type: 'seat', device, share },
    }));
  }
}
