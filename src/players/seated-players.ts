import { isPosition } from '../core/controls/control-kind.js';
import type { Control, Device } from '../core/controls/controls.js';
import { planarInput, type RawInput } from '../core/events/events.js';
import type { Frame } from '../core/frames/action-state.js';
import { GAME } from '../core/layers/input-states.js';
import { keyOwners, keyOwnersByMaps } from '../core/players/key-owners.js';
import { madeBy, PlayersFrame } from '../core/players/players-frame.js';
import { Seating, type SeatingListener, UNSEATED } from '../core/players/seating.js';
import type { PlayerOptions, PlayersStatus, Seat, SeatEvent } from '../core/players/seats.js';
import { check, checkPlayer } from '../core/support/check.js';
import type {
  Command,
  PlayerCommand,
  StateDefinition,
  TapedSeating,
} from '../tape/command-codec.js';
import type { PlayerGroup } from '../engine/player-group.js';
import { Player, type PlayerHost } from '../engine/player.js';

const TRIGGER = /^Player(\d+):(.*)$/s;

/** Devices without a seat do not reach the game's actions, but `controller.trigger` does. */
const withoutBindings = ({ map, ...rest }: StateDefinition): StateDefinition => ({
  ...rest,
  map: Object.fromEntries(Object.keys(map).map((action) => [action, []])),
});

/**
 * The players of one engine, and the seating that shares its input out among them. It comes after
 * the tape, so a replay seats everyone by the same presses.
 */
export class SeatedPlayers implements PlayerGroup {
  readonly players: readonly Player[];
  seating!: Seating;
  /** Each state as everyone has it, unless they have bindings of their own. */
  readonly defaults: Map<string, StateDefinition>;
  private lastPlayer: number | undefined;
  /** The latest event of a device. A press that joins also hands over others, such as a tilted stick. */
  private lastInput: RawInput | undefined;
  private owners = new Map<string, number>();
  /** False for an old tape, on which a key was whoever's had bound it. */
  private hasShareKeys = true;
  private frame: PlayersFrame | undefined;

  constructor(
    private readonly engine: PlayerHost,
    options: PlayerOptions & { readonly maxPlayers: number },
  ) {
    this.players = Array.from(
      { length: options.maxPlayers + 1 },
      (_, number) => new Player(engine, madeBy.bind(undefined, number)),
    );
    this.defaults = new Map(engine.setup.states);
    this.reseat({ options, seats: [], isOpen: true, twins: [], hasShareKeys: true });
    this.define(UNSEATED, GAME, this.defaults.get(GAME)!);
  }

  input(event: RawInput): void {
    this.lastPlayer =
      event.device === 'game' || event.control === 'PadConnected' ? UNSEATED : undefined;
    if (event.device === 'game') {
      const [, number = UNSEATED, control = event.control] = TRIGGER.exec(event.control) ?? [];
      return this.playerOf(Number(number)).stack.input({ ...event, control: control as Control });
    }
    if (event.control === 'PadConnected') this.players[UNSEATED].stack.input(event);

    this.lastInput = event;
    this.seating.input(event);
  }

  withPlayer(event: RawInput): RawInput & { readonly player: number | null } {
    return { player: this.lastPlayer ?? null, ...event };
  }

  held(): (RawInput & { readonly player: number })[] {
    return this.players.flatMap(({ stack }, player) =>
      stack.held().map((event) => ({ ...event, player })),
    );
  }

  execute(command: Command): boolean {
    if (command.type === 'prime') this.prime(command.seating);
    else if (command.type === 'remove') this.defaults.delete(command.state);
    else if (command.type === 'players') this.run(command.order);
    else if (command.type === 'define') {
      this.defaults.set(command.state, command.definition);
      this.players.forEach((_, number) => this.define(number, command.state, command.definition));
    }
    return command.type === 'players' || command.type === 'define';
  }

  joins(): readonly Control[] {
    const { seats, options } = this.seating;
    const isFree = (control: Control): boolean =>
      this.seating.ownerOf({ device: 'keyboard', control }) === UNSEATED;
    const { isMasterAlone, isBlocked } = this.players[UNSEATED];
    return seats.isOpen && !isMasterAlone && !isBlocked ? (options.join?.filter(isFree) ?? []) : [];
  }

  playerFor(key: RawInput): Player {
    return this.players[this.seating.ownerOf(key)];
  }

  joiningOf(key: RawInput): Command | undefined {
    const share = this.seating.shareToJoin(key);
    if (share === undefined) return undefined;
    return { type: 'players', order: { type: 'seat', device: key.device, share } };
  }

  noteWithheld(player: Player | undefined): void {
    this.lastPlayer = player && this.players.indexOf(player);
  }

  get status(): PlayersStatus {
    const { seats, options } = this.seating;
    return {
      maxPlayers: this.players.length - 1,
      seats: seats.all,
      keyOwners: options.keyboardSeats && this.owners,
      keyboardSeats: options.keyboardSeats,
      join: options.join,
      isJoining: seats.isOpen,
      duplicates: seats.duplicates,
    };
  }

  frameOf(parts: readonly Frame[]): Frame {
    return (this.frame = PlayersFrame.after(this.frame, parts, this.seating.seats.all));
  }

  /** The seats, for the start of a tape. */
  tapedSeating(): TapedSeating {
    const { options, seats } = this.seating;
    const { all, isOpen, duplicates } = seats;
    return { options, seats: all, isOpen, twins: [...duplicates], hasShareKeys: this.hasShareKeys };
  }

  /** Nobody joins during a playback or a shared capture, nor by a key while one is being asked for. */
  private isJoiningSuspended(device: Device): boolean {
    const { isBlocked, isMasterAlone } = this.players[UNSEATED];
    if (isBlocked || isMasterAlone || this.engine.isPriming) return true;
    return device === 'keyboard' && this.seating.seats.all.some(this.isCapturingKey);
  }

  private readonly isCapturingKey = ({ device, player }: Seat): boolean =>
    device === 'keyboard' && this.players[player].isBlocked;

  private playerOf(number: number): Player {
    if (number !== UNSEATED) checkPlayer("The tape's player", number, this.players.length - 1);
    return this.players[number];
  }

  private prime(seating: TapedSeating | undefined): void {
    if (!seating)
      throw new Error("The tape is one player's. Replay it with a pipeline that has no players.");
    const { maxPlayers = 4 } = seating.options;
    const most = this.players.length - 1;
    check(maxPlayers <= most, 'To replay this tape, maxPlayers', `at least ${maxPlayers}`, most);
    for (const { player } of seating.seats) checkPlayer("The tape's seat", player, maxPlayers);
    this.reseat(seating);
  }

  private reseat({ options, seats, isOpen, twins, hasShareKeys }: TapedSeating): void {
    const listener: SeatingListener = {
      input: (number, event): void => {
        // Every connection has gone to the first player, who keeps the list of pads.
        if (event.control === 'PadConnected') return;
        if (event === this.lastInput) this.lastPlayer = number;
        this.players[number].stack.input(event);
      },
      seat: (event): void => this.seatChanged(event),
      isFrozen: (device): boolean => this.isJoiningSuspended(device),
      now: (): number => this.engine.setup.scheduler.now(),
    };
    const seating = (this.seating = new Seating(listener, options));
    Object.assign(seating.seats, { all: seats, isOpen });
    for (const [duplicate, original] of twins) seating.seats.duplicates.set(duplicate, original);
    this.hasShareKeys = !!hasShareKeys;
    if (!hasShareKeys)
      seating.ownerOfKey = (control): number | undefined => this.owners.get(control) || undefined;
    this.noteSeats();
  }

  private run(order: PlayerCommand): void {
    switch (order.type) {
      case 'define':
        return this.define(order.player, order.state, order.definition);
      case 'joining':
        this.seating.seats.isOpen = order.isOpen;
        return this.engine.listener.routed?.();
      case 'unseat':
        this.owners = new Map([...this.owners].filter(([, owner]) => owner !== order.player));
        this.seating.execute(order);
        return this.noteSeats();
      case 'seat':
      case 'swap':
        for (const number of order.type === 'swap' ? [order.player, order.other] : [order.at ?? 1])
          checkPlayer("The tape's player", number, this.players.length - 1);
        return this.seating.execute(order);
      case 'keys':
        this.seating.execute(order);
        this.noteSeats();
        return this.engine.listener.routed?.();
      default:
        return this.playerOf(order.player).execute(order);
    }
  }

  private define(number: number, state: string, given: StateDefinition): void {
    const definition = number === UNSEATED && state === GAME ? withoutBindings(given) : given;
    this.playerOf(number).execute({ type: 'define', state, definition });
    this.noteSeats();
    this.seating.reroute();
  }

  private seatChanged({ type, player }: SeatEvent): void {
    if (type === 'left') this.vacate(this.players[player]);
    this.noteSeats();
    this.engine.listener.routed?.();
  }

  /** Resets a player who has left. Their bindings stay with the number. */
  private vacate(player: Player): void {
    for (const { device, control } of player.stack.held()) {
      if (isPosition(control)) player.stack.input(planarInput(device, control, 0, 0));
    }
    const model = this.players[UNSEATED];
    for (const { name: state, isEntered } of model.allStates()) {
      const isPlayed = model.isPlayed(state);
      player.execute(isEntered ? { type: 'enter', state, isPlayed } : { type: 'leave', state });
    }
    player.execute({ type: 'reset' });
  }

  private noteSeats(): void {
    const { options, seats } = this.seating;
    if (!options.keyboardSeats) return;
    this.owners = this.hasShareKeys
      ? keyOwners(options.keyboardSeats, seats.all)
      : keyOwnersByMaps(options, seats.all, (player) =>
          this.players[player]
            .allStates()
            .map(({ name, definition }) => [definition.map, this.defaults.get(name)?.map ?? {}]),
        );
  }
}
