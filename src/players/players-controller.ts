import type { Observable, Subscription } from 'rxjs';
import type { SeatHost } from '../controls/input-host.js';
import type { PlayerConflict } from '../controls/seat-keys.js';
import type { Binding } from '../core/bindings/bindings.js';
import type { Phase } from '../core/events/events.js';
import type { ActiveDevice } from '../core/hardware/device-in-use.js';
import type { PlayerActionEvent, PlayersState } from '../core/players/players-frame.js';
import type { SeatEvent } from '../core/players/seats.js';
import type { Conflict } from '../core/rebinding/conflicts.js';
import type { RumbleEffect } from '../devices/rumble.js';
import type { Controller } from '../controller/controller.js';
import type { InputState, WithState } from '../engine/options.js';

/** One seat of a controller with `localPlayers`. It can be used before anyone sits there. */
export interface LocalPlayer<A extends string = string, States = unknown> extends Pick<
  Controller<A, States>,
  | 'state'
  | 'states'
  | 'action'
  | 'enter'
  | 'leave'
  | 'isEntered'
  | 'setMap'
  | 'capture'
  | 'trigger'
  | 'release'
> {
  readonly number: number;
  /** What they play with, or last did if it is lost. Undefined while the seat is empty. */
  readonly device: ActiveDevice | undefined;
  /** Their pad is gone, and the seat waits for it or for another device. */
  readonly isLost: boolean;
  on<Named extends A>(
    action: Named,
    phase: Phase,
    handle: (event: PlayerActionEvent<Named>) => void,
  ): Subscription;
  /** Whether the player can use the binding. On a shared keyboard, they cannot use another seat's keys. */
  canUse(binding: Binding): boolean;
  /** `findConflicts` for their states, and the other players who have a key of the binding. */
  conflicts(state: string, action: string, binding: Binding): (Conflict | PlayerConflict)[];
  /** Rumbles the pad that they have on subscription. */
  rumble(effect: RumbleEffect): Observable<never>;
  /** Frees the seat. Their bindings stay with its number, and their keys with their share of the keyboard. */
  remove(): void;
}

/** A controller with `localPlayers`. Its own methods act on everyone, and its handlers get everyone's events. */
export interface PlayersController<A extends string = string, States = unknown>
  extends Controller<A, States>, SeatHost<A> {
  readonly action$: Observable<PlayerActionEvent<A>>;
  readonly state$: Observable<PlayersState<A>>;
  readonly state: PlayersState<A>;
  /** Changes of the seats. A late subscriber first gets a `'joined'` for each player. */
  readonly player$: Observable<SeatEvent>;
  /** Those who have a seat, by rising number. */
  readonly players: readonly LocalPlayer<A, States>[];
  readonly maxPlayers: number;
  readonly isJoining: boolean;
  /** Players count from 1. */
  player(number: number): LocalPlayer<A, States>;
  /** Opens or closes joining by a press. It starts open, and a lost seat can be taken either way. */
  setJoining(isOpen: boolean): void;

  update(ms: number): PlayersState<A>;
  onTick(handle: (state: PlayersState<A>, tick: number, ms: number) => void): Subscription;
  onPausedTick(handle: (state: PlayersState<A>) => void): Subscription;
  on<Named extends A>(
    action: Named,
    phase: Phase,
    handle: (event: PlayerActionEvent<Named>) => void,
  ): Subscription;

  addState<Own extends string, Derived extends string = never, Name extends string = string>(
    name: Name,
    state: InputState<Own, Derived>,
  ): PlayersController<A | Own | Derived, WithState<States, Name, Own>>;
}
