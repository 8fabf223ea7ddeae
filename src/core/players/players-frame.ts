import { actionEvent, type ActionEvent, type Mutable } from '../events/events.js';
import { MESSAGE } from '../events/messages.js';
import {
  Frame,
  Snapshot,
  ZERO,
  type ActionReader,
  type ActionState,
  type ActionStatus,
  type NamedStatus,
} from '../frames/action-state.js';
import { actionsIn, joinStatuses } from '../frames/join-frames.js';
import { checkPlayer } from '../support/check.js';
import type { Seat } from './seats.js';

/** An action's event, and who made it: 0 is a device without a seat, or the game's own `trigger`. */
export interface PlayerActionEvent<A extends string = string> extends ActionEvent<A> {
  readonly player: number;
}

/** What can be asked about local players. A function that takes one also takes states with more actions. */
export interface PlayersReader<A extends string = string> extends ActionReader<A> {
  /** The numbers of those who have a seat, in rising order. */
  readonly players: readonly number[];
  player(number: number): ActionReader<A>;
}

/** One tick of a game with local players. Asked about an action itself, it answers for anyone. */
export interface PlayersState<A extends string = string> extends ActionState<A>, PlayersReader<A> {
  /** Player by player, each one's in order. */
  readonly events: readonly PlayerActionEvent<A>[];
  /** What each player plays with, and whether their pad is lost. */
  readonly seats: readonly Seat[];
  /** Players count from 1. An empty seat reads as at rest. */
  player(number: number): ActionState<A>;
}

export function madeBy<A extends string>(
  player: number,
  event: ActionEvent<A>,
): PlayerActionEvent<A> {
  if (event.action === MESSAGE) return { ...event, player };
  const copy = actionEvent(event.action, event.phase, event) as Mutable<PlayerActionEvent<A>>;
  if (event.ticks) copy.ticks = event.ticks;
  copy.player = player;
  return copy;
}

/** One tick of several players. Few games ask about all players at once, so that is computed lazily. */
export class PlayersFrame extends Frame implements PlayersState {
  readonly players: readonly number[];
  // These are private, since a world may keep a state, and stored checksums cover every field.
  readonly #seats: readonly Seat[];
  readonly #maxPlayers: number;

  /** `parts` may end at the highest player who has ever joined. */
  constructor(
    override readonly parts: readonly Frame[],
    seats: readonly Seat[],
    maxPlayers = parts.length - 1,
  ) {
    super();
    this.players = seats.map(({ player }) => player);
    this.#seats = seats;
    this.#maxPlayers = maxPlayers;
  }

  /** The next tick's frame. An idle tick gives `last` again. */
  static after(
    last: PlayersFrame | undefined,
    parts: readonly Frame[],
    seats: readonly Seat[],
    maxPlayers?: number,
  ): PlayersFrame {
    const isSame = last?.seats === seats && parts.every((part, at) => part === last.parts[at]);
    return isSame ? last : new PlayersFrame(parts, seats, maxPlayers);
  }

  get seats(): readonly Seat[] {
    return this.#seats;
  }

  get events(): PlayerActionEvent[] {
    return this.parts.flatMap(({ events }, player) => events.map((event) => madeBy(player, event)));
  }

  get active(): NamedStatus[] {
    return actionsIn(this.parts).map((action) => this.statusOf(action));
  }

  player(number: number): Frame {
    checkPlayer('state.player', number, this.#maxPlayers);
    return this.parts[number] ?? new Snapshot([], []);
  }

  override statusOf(action: string): NamedStatus {
    const statuses = this.parts.map((part) => part.statusOf(action));
    const strength = ({ pressed, value, vector }: ActionStatus): number =>
      (pressed ? 1e12 : 0) + Math.abs(value) + (vector === ZERO ? 0 : 1e-12);
    return joinStatuses(
      action,
      statuses,
      statuses.reduce((a, b) => (strength(b) > strength(a) ? b : a)),
    );
  }

  /** What JSON and checksums see. */
  toJSON(): object {
    return { players: this.players, states: this.parts };
  }
}
