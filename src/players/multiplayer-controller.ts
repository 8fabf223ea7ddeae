import type { Observable } from 'rxjs';
import type { InputMapLike } from '../core/bindings/input-map.js';
import type { Device } from '../core/controls/controls.js';
import type { Frame } from '../core/frames/action-state.js';
import { checkPlayer, PlayersFrame } from '../core/players/players-frame.js';
import type { Seating } from '../core/players/seating.js';
import type { Seat, SeatEvent } from '../core/players/seats.js';
import { check } from '../core/support/check.js';
import { Broadcast } from '../streams/broadcast.js';
import { ActionStatuses } from '../controller/action-statuses.js';
import { GameController } from '../controller/game-controller.js';
import type { ControllerOptions } from '../controller/options.js';
import type { InputState } from '../engine/options.js';
import { handOverPlayers } from './hand-over-players.js';
import type { SeatedPlayers } from './seated-players.js';
import { PlayerHandle, type HandleHost } from './player-handle.js';

/** Keeps each player's polled statuses in step with everyone's. */
class MultiplayerStatuses extends ActionStatuses {
  constructor(private readonly handles: readonly PlayerHandle[]) {
    super();
    this.frame = new PlayersFrame(Array<Frame>(handles.length + 1).fill(this.frame), []);
  }

  override show(frame: Frame): void {
    super.show(frame);
    for (const { statuses, number } of this.handles) statuses.show(frame.parts![number]);
  }

  override combine(frames: readonly Frame[], make: (frames: readonly Frame[]) => Frame): Frame {
    const { parts, seats } = frames.at(-1) as PlayersFrame;
    return new PlayersFrame(
      parts.map((_, at) => make(frames.map((frame) => frame.parts![at]))),
      seats,
    );
  }
}

/** The events that take whoever knows the seats as `before` to `after`. */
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
  private readonly handles: readonly PlayerHandle[];
  /** The seats as `player$` has told of them. During a playback those are the tape's. */
  private told: readonly Seat[] = [];

  constructor(map: InputMapLike, options: ControllerOptions) {
    super(map, options);
    const { session, gate, registry, handlers, clock } = this;
    const host: HandleHost = {
      ...{ session, gate, registry, handlers, clock, options },
      known: (state) => this.known(state),
      player: (number) => this.player(number),
    };
    this.maxPlayers = session.live.players.length - 1;
    this.handles = Array.from(
      { length: this.maxPlayers },
      (_, at) => new PlayerHandle(at + 1, host),
    );
    handlers.polling.statuses = new MultiplayerStatuses(this.handles);
    gate.stage.out.add(() => this.handles.forEach(({ saved }) => saved.dispose()));
    for (const name of registry.current.keys()) this.restore(name, true);

    const changes = new Broadcast<SeatEvent>();
    this.player$ = this.whileRunning(changes, () => seatChanges([], this.told));
    session.routings.stream.subscribe(() => {
      const events = seatChanges(this.told, (this.told = this.seating.seats.all));
      gate.onBehalfOf(this.isPlaying, () => events.forEach((event) => changes.next(event)));
    });
  }

  get players(): PlayerHandle[] {
    return this.seating.seats.all.map(({ player }) => this.player(player));
  }

  get isJoining(): boolean {
    return this.seating.seats.isOpen;
  }

  private get seating(): Seating {
    return (this.session.current.group as SeatedPlayers).seating;
  }

  player(number: number): PlayerHandle {
    checkPlayer('controller.player', number, this.maxPlayers);
    return this.handles[number - 1];
  }

  setJoining(isOpen: boolean): void {
    this.command('players', () => ({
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
    this.command('players', () => ({ type: 'players', order: { type: 'seat', device, share } }));
  }

  override addState<Own extends string>(name: string, state: InputState<Own>): never {
    const isNew = !this.registry.current.has(name);
    super.addState(name, state) as unknown;
    if (isNew && this.registry.current.has(name)) this.restore(name, true);
    return this as never;
  }

  protected override useMap(name: string, map: InputMapLike): boolean {
    const isUsed = super.useMap(name, map);
    if (isUsed) this.restore(name, false);
    return isUsed;
  }

  private restore(name: string, isNew: boolean): void {
    for (const handle of this.handles) handle.restore(name, isNew);
  }
}
