import type { Observable } from 'rxjs';
import type { InputMap, InputMapLike } from '../core/bindings/input-map.js';
import type { RawInput } from '../core/events/events.js';
import type { StateRouting } from '../core/layers/input-states.js';
import type { PlayerOptions, Seat } from '../core/players/seats.js';
import type { GameName } from '../core/support/game-name.js';
import type { GameClock } from '../time/game-clock.js';
import type { WhoseControls } from './controls-types.js';
import type { HostOptions } from './host-options.js';
import type { SeatHost } from './input-host.js';

/** One more map of the pipe. */
export interface HostedState<Map = InputMapLike> extends Omit<StateRouting, 'map'> {
  readonly map: Map;
  /** As its layer has it. Default: always. */
  readonly active?: Observable<boolean>;
}

export interface PipeHostOptions<
  Maps = Record<string, InputMapLike>,
  Master extends string = string,
> extends HostOptions {
  /** The game's clock, which must keep advancing under a menu. */
  readonly clock: GameClock;
  /** Controls that the player cannot give to another action, such as the key that opens the menu. */
  readonly master?: InputMapLike<Master>;
  /** The pipe's other maps. The first argument of `pipeHost` is the state `'game'`. */
  readonly states?: { readonly [Name in keyof Maps]: HostedState<Maps[Name]> };
  /** For several players, the options that `assignPlayers` has. Call `setSeats` too. */
  readonly players?: PlayerOptions;
}

/** `States` has each state's name with the names of its actions. */
export interface PipeHost<States = Record<string, string>>
  extends SeatHost<States[keyof States] & string>, GameName {
  /** The pipe's input: the devices, less what `block` and `claim` keep from it. It starts with what is held. */
  readonly raw$: Observable<RawInput>;
  /** A state's map with the player's changes and options, at once and at each change. */
  mapOf<Name extends keyof States & string = 'game' & keyof States>(whose?: {
    readonly state?: Name;
    readonly player?: number;
  }): Observable<InputMap<States[Name] & string>>;
  /** The actions that the player has set to toggle, for `toggle`. The menu offers that only while this is subscribed to. */
  togglesOf(whose?: WhoseControls): Observable<readonly string[]>;
  /** Tells the menu and the prompts who plays with what. Give it the `seats` of each live state. */
  setSeats(seats: readonly Seat[]): void;
  /** Cancels what is held, and stops reading the devices. */
  dispose(): void;
}
