import type { Observable } from 'rxjs';
import type { OptionsByAction } from '../core/bindings/action-options.js';
import type { InputMap, InputMapLike } from '../core/bindings/input-map.js';
import type { ThresholdOptions } from '../core/bindings/press-points.js';
import type { Control, Device } from '../core/controls/controls.js';
import type { ActionEvent, RawInput } from '../core/events/events.js';
import type { StateRouting } from '../core/layers/input-states.js';
import type { ActiveDevice } from '../core/hardware/device-in-use.js';
import type { PlayersStatus } from '../core/players/seats.js';
import { check } from '../core/support/check.js';
import type { Fault, Result } from '../core/support/result.js';
import type { GameClock } from '../time/game-clock.js';
import type { PadSettings } from './pad-settings.js';

export interface HostInput extends RawInput {
  /**
   * With players, who got it: 0 for a device without a seat. A controller says `null` if nobody
   * did, as for the press that joins, or a pad that a remapper shows twice.
   */
  readonly player?: number | null;
}

/** During a `'capture'` the browser does not act on keys or clicks, and menus are not navigated. */
export type BlockReason = 'menu' | 'capture';

export const strongestOf = (reasons: readonly BlockReason[]): BlockReason | undefined =>
  reasons.includes('capture') ? 'capture' : reasons.at(0);

/** The player's choices of icons and of menu buttons, as they are saved. `playerControls` reads them. */
export type SavedPreferences = Readonly<Record<string, string | undefined>>;

/** What is absent stays as it is. */
export interface StateUpdate {
  readonly map?: InputMapLike;
  readonly options?: OptionsByAction;
  /** Only the entries that change. An undefined one is removed. */
  readonly preferences?: SavedPreferences;
  /** Replaces a save that cannot be read: any, or only a `'damaged'` one and not a newer release's. */
  readonly overwrite?: boolean | 'damaged';
}

/** What one player has set for one input state. */
export interface StateSettings {
  /** Before `options` are applied. On a split keyboard it has only the keys of the player's share. */
  readonly map: InputMap;
  readonly defaults: InputMap;
  readonly options: OptionsByAction | undefined;
  /** They are saved with the state `'master'`, for all players. */
  readonly preferences: SavedPreferences | undefined;
  /** Why the save could not be read, until one has been written. */
  readonly fault: Fault | undefined;
  /** Applies and saves, and returns what the `store` said. Once the state or its host is gone, it only saves. */
  update(this: void, change: StateUpdate): Result<void> | undefined;
}

/** One input state as one player has it. */
export interface StateStatus extends Omit<StateRouting, 'map'>, StateSettings {
  readonly isEntered: boolean;
  /** Whether the option Toggle would work for the action. */
  canToggle(this: void, action: string): boolean;
  /** Whether the game pauses and resumes by the action. */
  isPauseKey(this: void, action: string): boolean;
}

export interface InputStatus {
  readonly states: Readonly<Record<string, StateStatus>>;
  /** The states that get live input now, in the order in which it reaches them. */
  readonly active: readonly string[];
  readonly threshold: ThresholdOptions;
  readonly isPaused: boolean;
  readonly isPlaying: boolean;
  readonly blockedFor: BlockReason | undefined;
  /** The controls that `claim` is keeping from every state. */
  readonly claimed: readonly Control[];
  readonly pads: readonly ActiveDevice[];
  readonly padSettings: PadSettings | undefined;
  /** The device that was used last, by anyone. Undefined before the first use. */
  readonly device: ActiveDevice | undefined;
  /** Undefined in a game for one player. */
  readonly players: PlayersStatus | undefined;
}

/**
 * All that the controls menu, prompts, navigation and the inspector know of a game's input. A
 * controller is one, and `pipeHost` makes one for a pipe.
 */
export interface InputHost<A extends string = string> {
  readonly clock: GameClock;
  /** The devices' input, blocked or not, after the game has had it. It starts with what is connected and held. */
  readonly input$: Observable<HostInput>;
  /** The game's actions, if the host knows them. */
  readonly action$?: Observable<ActionEvent<A>>;
  /** Emits when `status` may have changed, and completes when the host is disposed or has failed. */
  readonly change$: Observable<void>;
  /** How things stand for one player, or by default for everyone. */
  status(player?: number): InputStatus;
  /**
   * Keeps all input from the game while it is subscribed to, and cancels what is held. It completes
   * at once where it cannot, as during a playback. Default reason: `'menu'`.
   */
  block(reason?: BlockReason): Observable<never>;
  /**
   * As `block`, for these controls alone, and for one player or by default for all. A press that
   * joins still does. A pause ends a controller's claim, so make it again when `isPaused` changes.
   */
  claim(controls: readonly Control[], player?: number): Observable<never>;
}

/** A host with several players. Each order goes on the tape. */
export interface SeatHost<A extends string = string> extends InputHost<A> {
  /** Seats a device from code, if there is room. `share` is an index of `keyboardSeats`. With `at` it gets that number, and whoever has it moves to the device's old one, or to a free one. */
  join(device: Device, share?: number, at?: number): void;
  freeSeat(player: number): void;
  /** Two players exchange numbers, by leaving and joining again. If one seat is empty, the other player moves to it. */
  swapSeats(player: number, other: number): void;
}

export function checkHost(place: string, given: InputHost): void {
  check(typeof given?.status === 'function', place, 'a controller or a pipeHost', given);
}
