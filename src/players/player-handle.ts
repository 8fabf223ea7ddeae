import { defer, filter, finalize, type Observable, of, type Subscription } from 'rxjs';
import { captureBinding } from '../../operators/capture-binding.js';
import { type Binding, heardBy } from '../core/bindings/bindings.js';
import { type InputMap, inputMap, type InputMapLike } from '../core/bindings/input-map.js';
import { deviceKindOf } from '../core/controls/control-kind.js';
import { type Control, isPad } from '../core/controls/controls.js';
import type { Phase, RawInput, Vector } from '../core/events/events.js';
import type { ActionState, ActionStatus } from '../core/frames/action-state.js';
import type { ActiveDevice } from '../core/players/device-in-use.js';
import type { PlayerActionEvent } from '../core/players/players-frame.js';
import { type Seating, UNSEATED } from '../core/players/seating.js';
import type { Seat } from '../core/players/seats.js';
import type { Capture, CaptureOptions } from '../core/rebinding/binding-catcher.js';
import { type Conflict, findConflicts } from '../core/rebinding/conflicts.js';
import { actionsOf } from '../core/rebinding/map-edits.js';
import { check, stateNamed } from '../core/support/check.js';
import type { Result } from '../core/support/result.js';
import { rumble, type RumbleEffect } from '../devices/rumble.js';
import type { PlayerCommand } from '../tape/command-codec.js';
import { triggerInput } from '../tape/commands.js';
import type { GameClock } from '../time/game-clock.js';
import { ActionStatuses } from '../controller/action-statuses.js';
import type { Call, Gate } from '../controller/gate.js';
import type { Handlers } from '../controller/handlers.js';
import type { ControllerOptions } from '../controller/options.js';
import { SavedMaps } from '../controls/saved-maps.js';
import type { StateRegistry } from '../controller/state-registry.js';
import { MASTER } from '../engine/setup.js';
import type { Session } from '../recording/session.js';
import { type SeatedPlayers, triggerFor } from './seated-players.js';
import type { LocalPlayer, PlayerConflict } from './players-controller.js';

/** What a player's handle needs from its controller. */
export interface HandleHost {
  readonly session: Session;
  readonly gate: Gate;
  readonly registry: StateRegistry;
  readonly handlers: Handlers;
  readonly clock: GameClock;
  readonly options: ControllerOptions;
  known(state: string): string;
  player(number: number): PlayerHandle;
}

const isOnDesk = (control: string): boolean =>
  ['keyboard', 'mouse'].includes(deviceKindOf(control));

/** What `controller.player(number)` gives. Its calls pass the controller's gate, as orders for one player. */
export class PlayerHandle implements LocalPlayer {
  readonly statuses = new ActionStatuses();
  /** The states for which they have bindings of their own. */
  private readonly maps = new Map<string, InputMap>();
  readonly saved: SavedMaps;
  private captures = 0;

  constructor(
    readonly number: number,
    private readonly host: HandleHost,
  ) {
    this.saved = new SavedMaps(
      host.options,
      `-player${number}`,
      (name, map) => host.registry.current.has(name) && this.useMap(name, map),
    );
  }

  get device(): ActiveDevice | undefined {
    const { device, id } = this.seat ?? {};
    return device && (id === undefined ? { device } : { device, id });
  }

  get isLost(): boolean {
    return !!this.seat?.isLost;
  }

  get state(): ActionState {
    return this.statuses.frame;
  }

  get states(): LocalPlayer['states'] {
    const states = [...this.host.registry.current].map(([name, state]) => [
      name,
      { ...state, map: this.maps.get(name) ?? state.map },
    ]);
    return Object.fromEntries(states) as LocalPlayer['states'];
  }

  private get seating(): Seating {
    return (this.host.session.current.group as SeatedPlayers).seating;
  }

  private get seat(): Seat | undefined {
    return this.seating.seats.all.find(({ player }) => player === this.number);
  }

  action(action: string): ActionStatus {
    return this.statuses.statusOf(action);
  }

  on<Named extends string>(
    action: Named,
    phase: Phase,
    handle: (event: PlayerActionEvent<Named>) => void,
  ): Subscription {
    check(typeof handle === 'function', 'on: the third argument', 'a function', handle);
    return this.host.handlers.on(action, phase, (heard) => {
      const event = heard as PlayerActionEvent<Named>;
      if (event.player === this.number) handle(event);
    });
  }

  enter(name: string): void {
    this.order('enter', () => ({
      type: 'enter',
      player: this.number,
      state: this.host.known(name),
    }));
  }

  leave(name: string): void {
    check(name !== MASTER, 'leave: name', 'another state, since the master is always active', name);
    this.order('leave', () => ({
      type: 'leave',
      player: this.number,
      state: this.host.known(name),
    }));
  }

  isEntered(name: string): boolean {
    return this.host.session.current.players[this.number].isEntered(this.host.known(name));
  }

  setMap(
    name: string,
    given: InputMapLike,
    { overwrite }: { overwrite?: boolean } = {},
  ): Result<void> | undefined {
    const map = inputMap(given);
    return this.useMap(name, map) ? this.saved.save(name, map, overwrite) : undefined;
  }

  private useMap(name: string, map: InputMap): boolean {
    return this.order('define', () => {
      this.host.registry.get(name);
      this.maps.set(name, inputMap(map));
      return this.definition(name);
    });
  }

  capture(options: CaptureOptions = {}): Observable<Capture> {
    const { session, clock } = this.host;
    const player = this.number;
    const catchOne = captureBinding(clock, options);
    // On a keyboard any key will do, so that a clash with another player can be reported.
    const isTheirs = ({ device, control }: RawInput): boolean =>
      (device === 'mouse' ? 'keyboard' : device) === this.seat?.device ||
      !this.seat ||
      !!options.cancel?.includes(control);
    return defer(() => {
      if (!this.order('block', () => ({ type: 'block', player })))
        return of<Capture>({ outcome: 'cancelled' });
      this.captures++;
      return session.hands$.pipe(
        filter(isTheirs),
        catchOne,
        finalize(
          () => --this.captures === 0 && this.order('unblock', () => ({ type: 'unblock', player })),
        ),
      );
    });
  }

  trigger(action: string, value: number | Vector = 1): void {
    const { gate, registry, session } = this.host;
    const event = triggerFor(this.number, triggerInput(action, value));
    gate.pass(event.value ? 'trigger' : 'release', () => {
      if (gate.caller === 'live') registry.checkAction(action);
      return (): void => session.input(event);
    });
  }

  release(action: string): void {
    this.trigger(action, 0);
  }

  canUse(binding: Binding): boolean {
    const { seat, seating } = this;
    if (!seat) return true;
    const isTheirs = (control: string): boolean => {
      if (!isOnDesk(control))
        return deviceKindOf(control) === (isPad(seat.device) ? 'pad' : seat.device);
      return seating.ownerOf({ device: 'keyboard', control: control as Control }) === this.number;
    };
    return heardBy(binding).some(isTheirs);
  }

  /** Whether it uses only keys that belong to no seat, taken or free. */
  isNobodys(binding: Binding): boolean {
    const { seating } = this;
    return (heardBy(binding) as Control[]).every(
      (control) =>
        seating.ownerOf({ device: 'keyboard', control }) === UNSEATED &&
        seating.shareOf(control) === undefined,
    );
  }

  conflicts(state: string, action: string, binding: Binding): (Conflict | PlayerConflict)[] {
    const { states, seating, seat } = this;
    // Their map also has the keys of the other shares, which are no clash within it.
    const usable = Object.entries(stateNamed(states, state).map).map(([name, bindings]) => [
      name,
      bindings.filter((bound) => this.canUse(bound)),
    ]);
    const own = {
      ...states,
      [state]: { ...states[state], map: Object.fromEntries(usable) as InputMap },
    };
    const keys = seat?.device === 'keyboard' ? heardBy(binding).filter(isOnDesk) : [];
    const clashes = keys.flatMap((control): PlayerConflict[] => {
      const player = seating.ownerOf({ device: 'keyboard', control: control as Control });
      if (player === UNSEATED)
        return seating.shareOf(control) === undefined ? [] : [{ kind: 'player' }];
      if (player === this.number) return [];
      const theirs = stateNamed(this.host.player(player).states, state).map;
      return actionsOf(theirs, control as Control).map((other) => ({
        kind: 'player',
        player,
        state,
        action: other,
      }));
    });
    return [...findConflicts(own, state, action, binding), ...clashes];
  }

  rumble(effect: RumbleEffect): Observable<never> {
    // It checks the effect at the call.
    const none = rumble('game', effect);
    return defer(() => (this.seat && !this.isLost ? rumble(this.seat.device, effect) : none));
  }

  remove(): void {
    this.order('players', () => ({ type: 'unseat', player: this.number }));
  }

  /** Follows a change of a shared state, which has replaced the engine's copy of their bindings. */
  restore(name: string, isNew: boolean): void {
    if (isNew) {
      const { map } = this.host.registry.get(name);
      const loaded = this.saved.open(name, map);
      const isTuned = !!this.saved.states.get(name)?.tuning;
      if (!isTuned && JSON.stringify(loaded) === JSON.stringify(map)) this.maps.delete(name);
      else this.maps.set(name, loaded);
    }
    if (this.maps.has(name)) this.order('define', () => this.definition(name));
  }

  private definition(state: string): PlayerCommand {
    const { definition } = this.host.registry.define(state);
    return {
      type: 'define',
      player: this.number,
      state,
      definition: {
        ...definition,
        toggles: undefined,
        ...this.saved.tuned(state, this.maps.get(state)!),
      },
    };
  }

  private order(call: Call, make: () => PlayerCommand): boolean {
    const { gate, session } = this.host;
    return gate.pass(call, () =>
      session.command.bind(undefined, { type: 'players', order: make() }),
    );
  }
}
