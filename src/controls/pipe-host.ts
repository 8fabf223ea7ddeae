import {
  distinctUntilChanged,
  map as mapTo,
  merge,
  noop,
  Observable,
  of,
  startWith,
  Subject,
  takeUntil,
} from 'rxjs';
import { shareInput } from '../../operators/share-input.js';
import type { InputMap, InputMapLike } from '../core/bindings/input-map.js';
import type { Control, Device } from '../core/controls/controls.js';
import { looksLikePause } from '../core/controls/pause-actions.js';
import { cancelInput, type RawInput } from '../core/events/events.js';
import { valueInput } from '../core/events/taped-values.js';
import { mapOfClaims } from '../core/layers/claim-set.js';
import { checkedRouting, GAME, withBuiltInStates } from '../core/layers/input-states.js';
import { DeviceInUse } from '../core/hardware/device-in-use.js';
import { listOf, narrowed } from '../core/players/key-bindings.js';
import { keyOwners } from '../core/players/key-owners.js';
import {
  checkPlayerOptions,
  checkSeatOrder,
  KEYS_VALUE,
  SEATS_VALUE,
} from '../core/players/seats.js';
import type { PlayerOptions, PlayersStatus, Seat, SeatOrder } from '../core/players/seats.js';
import { check, checkPlayer, stateNamed } from '../core/support/check.js';
import { isSameJson } from '../core/support/same-json.js';
import { staged, type Stage } from '../streams/stage.js';
import type { GameClock } from '../time/game-clock.js';
import type { WhoseControls } from './controls-types.js';
import { hostDevices } from './host-options.js';
import { HostSettings, type SettingsListener } from './host-settings.js';
import type { BlockReason, HostInput, InputStatus } from './input-host.js';
import type { HostedState, PipeHost, PipeHostOptions } from './pipe-host-types.js';
import { PipeGate } from './pipe-gate.js';
import { PlayerSettings } from './player-settings.js';
import { playerOf } from './seat-keys.js';

class DeviceHost implements PipeHost {
  readonly game: string | undefined;
  readonly adopt: boolean | undefined;
  readonly clock: GameClock;
  readonly input$: Observable<HostInput>;
  readonly raw$: Observable<RawInput>;
  private readonly changes = new Subject<void>();
  /** Kept separate, since with several players the device in use can change at every press. */
  private readonly deviceChanges = new Subject<void>();
  readonly change$ = merge(this.changes, this.deviceChanges);
  /** Runs the devices' events, so that a change which one causes is reported when all have had the event. */
  private stage: Stage<RawInput> | undefined;
  private readonly gate: PipeGate;
  private readonly orders = new Subject<RawInput>();
  private readonly disposed$ = new Subject<void>();
  private readonly states: Record<string, HostedState>;
  private readonly entered = new Set<string>();
  private readonly settings: HostSettings;
  private readonly devices = new DeviceInUse();
  private readonly maxPlayers: number;
  private seats: readonly Seat[] = [];
  /** Cached until the next change, since `input$` reads it for every event. */
  private playersStatus: PlayersStatus | undefined;
  /** The state of each subscription to `togglesOf`. */
  private readonly toggling: string[] = [];
  /** By state, whether `mapOf` has been asked for any player's own map, or only for the shared one. */
  private readonly bindsPerPlayer = new Map<string, boolean>();

  constructor(
    map: InputMapLike,
    private readonly options: PipeHostOptions,
  ) {
    const { clock, master, states, players } = options;
    this.game = options.game;
    this.adopt = options.adopt;
    this.clock = clock;
    this.maxPlayers = players ? (players.maxPlayers ?? 4) : 0;
    const { changed } = this;
    this.gate = new PipeGate(clock, changed, () => this.players());
    const listener: SettingsListener = {
      canUpdate: (state, player) => this.canUpdate(state, player),
      changed,
    };
    this.settings = players
      ? Object.assign(new PlayerSettings(options, players, listener), { seats: () => this.seats })
      : new HostSettings(options, listener);
    this.states = Object.fromEntries(withBuiltInStates<HostedState>({ map }, master, states));
    for (const [name, given] of Object.entries(this.states)) {
      const state = (this.states[name] = checkedRouting(name, given));
      this.settings.open(name, state.map);
    }
    for (const [name, { active = of(true) }] of Object.entries(this.states)) {
      active.pipe(takeUntil(this.disposed$)).subscribe((isActive) => {
        this.entered[isActive ? 'add' : 'delete'](name);
        changed();
      });
    }

    const used$ = this.watch(() => this.used());
    const device$ = staged<RawInput>((stage) => {
      const source = merge(...hostDevices(options, used$, clock)).pipe(takeUntil(this.disposed$));
      this.stage = stage;
      stage.listen(source, (event) => stage.out.next(event));
    }).pipe(shareInput());
    this.input$ = players
      ? device$.pipe(mapTo((event) => ({ ...event, player: playerOf(this.players()!, event) })))
      : device$;
    this.changes.subscribe(() => this.gate.follow());
    const game$ = merge(this.orders, this.gate.guard(device$)).pipe(
      takeUntil(this.disposed$),
      shareInput(),
    );
    const keys$ = this.watch(() => JSON.stringify({ type: 'keys', options: this.keyOptions() }));
    this.raw$ = players?.keyboardSeats
      ? merge(keys$.pipe(mapTo((json) => valueInput(KEYS_VALUE, json))), game$)
      : game$;
    // These come before any menu's subscription, so the press that closes a menu finds the game still blocked.
    device$.subscribe((event) => this.devices.input(event) && this.deviceChanges.next());
    game$.subscribe({ error: noop });
  }

  status(player = 0): InputStatus {
    const { settings, maxPlayers, entered } = this;
    const { blockedFor } = this.gate;
    if (player) checkPlayer('status', player, maxPlayers);
    const states = Object.entries(this.states).map(([name, state]) => {
      const canToggle = (): boolean => this.toggling.includes(name);
      const own = settings.of(name, player);
      const isPauseKey = (action: string): boolean =>
        looksLikePause(action, listOf(state.map as InputMap, action));
      return [
        name,
        { ...state, ...own, isEntered: entered.has(name), canToggle, isPauseKey },
      ] as const;
    });
    const priorityOf = (name: string): number => this.states[name].priority ?? 1;
    const active = [...entered].reverse().sort((a, b) => priorityOf(b) - priorityOf(a));
    return {
      states: Object.fromEntries(states),
      active: blockedFor ? [] : active,
      threshold: {},
      isPaused: false,
      isPlaying: false,
      blockedFor,
      claimed: this.gate.claimedFrom(player),
      pads: [...this.devices.pads.values()],
      padSettings: settings.pads,
      device: this.devices.current,
      players: this.players(),
    };
  }

  block(reason: BlockReason = 'menu'): Observable<never> {
    return this.gate.hold({ reason });
  }

  claim(controls: readonly Control[], player?: number): Observable<never> {
    return this.gate.hold({ controls, player });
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

  mapOf(whose: WhoseControls = {}): Observable<InputMap> {
    const { state, player } = this.checked('mapOf', whose);
    this.bindsPerPlayer.set(state, !!player || !!this.bindsPerPlayer.get(state));
    return this.watch(() => this.settings.applied(state, player).map);
  }

  togglesOf(whose: WhoseControls = {}): Observable<readonly string[]> {
    const { state, player } = this.checked('togglesOf', whose);
    return new Observable((subscriber) => {
      this.toggling.push(state);
      subscriber.add(() => this.toggling.splice(this.toggling.indexOf(state), 1));
      this.watch(() => this.settings.applied(state, player).toggles ?? []).subscribe(subscriber);
    });
  }

  setSeats(seats: readonly Seat[]): void {
    if (seats === this.seats) return;
    check(this.maxPlayers > 0, 'For setSeats, the option players', 'given', undefined);
    check(Array.isArray(seats), 'setSeats: the argument', "a state's seats", seats);
    this.seats = seats;
    this.changed();
  }

  dispose(): void {
    this.gate.close();
    this.changes.complete();
    this.deviceChanges.complete();
    this.disposed$.next();
    this.settings.dispose();
  }

  private checked(place: string, whose: WhoseControls): { state: string; player?: number } {
    check(typeof whose === 'object', `${place}: the argument`, 'such as { player: 2 }', whose);
    const { state = GAME, player } = whose;
    stateNamed(this.states, state);
    if (player !== undefined) checkPlayer(`${place}: player`, player, this.maxPlayers);
    return { state, player };
  }

  private order(place: string, order: SeatOrder): void {
    check(this.maxPlayers > 0, `For ${place}, the option players`, 'given', undefined);
    const json = JSON.stringify(checkSeatOrder(place, order, this.options.players!));
    const event = valueInput(SEATS_VALUE, json);
    // It is cleared at once, or a later subscriber would be given the order too.
    this.gate.inTurn(() =>
      [event, cancelInput(event, 'layer')].forEach((each) => this.orders.next(each)),
    );
  }

  /** The options `keyboardSeats` and `join`, as bindings have changed them. */
  private keyOptions(): PlayerOptions | undefined {
    return (this.settings as PlayerSettings).split?.options ?? this.options.players;
  }

  /** What `read` gives now, and whenever that has changed. */
  private watch<T>(read: () => T): Observable<T> {
    return this.changes.pipe(
      startWith(undefined),
      mapTo(read),
      distinctUntilChanged<T>(isSameJson),
    );
  }

  private readonly changed = (): void => {
    const emit = (): void => this.changes.next();
    this.playersStatus = undefined;
    if (this.stage) this.stage.run(emit, undefined);
    else emit();
  };

  private players(): PlayersStatus | undefined {
    if (this.playersStatus || !this.maxPlayers) return this.playersStatus;
    const { seats, maxPlayers } = this;
    const { keyboardSeats, join } = this.keyOptions()!;
    const owners = keyboardSeats && keyOwners(keyboardSeats, seats);
    return (this.playersStatus = { maxPlayers, seats, join, keyboardSeats, keyOwners: owners });
  }

  /** Such a change would be saved, and then do nothing. */
  private canUpdate(state: string, player: number): true {
    if (!player || this.bindsPerPlayer.get(state) !== false) return true;
    throw new RangeError(
      `Player ${player}'s bindings cannot change, since the pipe binds only the shared map. Bind mapOf({ player }), or leave out the option players to share one map.`,
    );
  }

  /** What the browser must not act on. */
  private used(): InputMap {
    const { active, blockedFor, claimed } = this.status();
    if (blockedFor) return mapOfClaims(blockedFor === 'capture' ? ['keyboard', 'mouse'] : []);
    const players = [0, ...this.seats.map(({ player }) => player)];
    const maps = active.flatMap((name) => players.map((n) => this.settings.of(name, n).map));
    const used = mapOfClaims([...maps, ...(this.players()?.join ?? [])]).claimed;
    return mapOfClaims(
      used.flatMap(
        (binding) => narrowed(binding, (key) => !claimed.includes(key as Control)) ?? [],
      ),
    );
  }
}

/**
 * Gives a pipe the controls menu, prompts, navigation and saved bindings. It reads the page's
 * devices until it is disposed. Feed the pipe its `raw$`, and bind its `mapOf()`.
 *
 * ```ts
 * const host = pipeHost(map, { clock, game: 'my-game', store: bindingsStore });
 * host.raw$.pipe(bind(host.mapOf()), threshold(), actionState(ticks(60, clock))).subscribe(step);
 * showPrompt(element, host, 'jump');
 * ```
 */
export function pipeHost<
  A extends string,
  Maps extends Record<string, InputMapLike> = Record<never, never>,
  Master extends string = never,
>(
  map: InputMapLike<A>,
  options: PipeHostOptions<Maps, Master>,
): PipeHost<{ game: A; master: Master } & { [Name in keyof Maps]: keyof Maps[Name] & string }>;
export function pipeHost(map: InputMapLike, options: PipeHostOptions): PipeHost {
  check(!!options?.clock?.advancing$, 'pipeHost: clock', "the game's GameClock", options?.clock);
  const { players = {} } = options;
  check(!('groupOf' in players), 'pipeHost: players', 'plain options', 'from localPlayers');
  checkPlayerOptions('pipeHost', players);
  return new DeviceHost(map, options);
}
