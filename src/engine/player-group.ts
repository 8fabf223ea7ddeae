import type { Control } from '../core/controls/controls.js';
import type { RawInput } from '../core/events/events.js';
import type { Frame } from '../core/frames/action-state.js';
import type { PlayerOptions, PlayersStatus } from '../core/players/seats.js';
import type { Command } from '../tape/command-codec.js';
import type { LocalPlayers } from './options.js';
import type { Player, PlayerHost } from './player.js';

/** An engine's players and their seating. `localPlayers` supplies it, so a one-player game does not bundle it. */
export interface PlayerGroup {
  /** By number. The first has the devices without a seat. */
  readonly players: readonly Player[];
  readonly status: PlayersStatus;
  input(event: RawInput): void;
  /** The latest event, with the player who got it: null if nobody did, as when it took a seat. */
  withPlayer(event: RawInput): RawInput & { readonly player: number | null };
  /** What is connected and held, each with its player. */
  held(): (RawInput & { readonly player: number })[];
  /** Gets each command before the engine does, and returns true if it has handled it completely. */
  execute(command: Command): boolean;
  /** The controls that would seat someone now. */
  joins(): readonly Control[];
  /** Whose stack a key of the keyboard would go to. */
  playerFor(key: RawInput): Player;
  /** If a press of the key would take a seat, the command that does the same without naming the key. */
  joiningOf(key: RawInput): Command | undefined;
  /** Notes who got a key that the `KeyFilter` withheld from the engine. */
  noteWithheld(player: Player | undefined): void;
  /** The players' frames as one. */
  frameOf(parts: readonly Frame[]): Frame;
}

export interface GroupFactory extends LocalPlayers {
  readonly options: PlayerOptions & LocalPlayers;
  groupOf(engine: PlayerHost): PlayerGroup;
}
