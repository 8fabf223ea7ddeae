import { Observable } from 'rxjs';
import { HostSettings, type SettingsListener } from '../controls/host-settings.js';
import { strongestOf, type BlockReason } from '../controls/input-host.js';
import type { InputMapLike } from '../core/bindings/input-map.js';
import type { Control } from '../core/controls/controls.js';
import { CLAIM_PRIORITY } from '../core/layers/input-states.js';
import { check } from '../core/support/check.js';
import { Session } from '../recording/session.js';
import type { Broadcast } from '../streams/broadcast.js';
import type { Command, PlayerCommand } from '../tape/command-codec.js';
import { GameClock } from '../time/game-clock.js';
import type { ActionStatuses } from './action-statuses.js';
import { Gate } from './gate.js';
import { Handlers } from './handlers.js';
import type { ControllerOptions } from './options.js';
import { StateRegistry } from './state-registry.js';

/**
 * The parts that a controller and all its seats share, wired together. A call on any of them
 * becomes a command here, which passes the gate and then goes to the session.
 */
export class ControllerCore {
  readonly clock: GameClock;
  readonly gate: Gate;
  readonly session: Session;
  readonly handlers: Handlers;
  readonly registry: StateRegistry;
  /** Each subscription to `block`. Player 0 is everyone. */
  private blocks: readonly { readonly player: number; readonly reason: BlockReason }[] = [];
  private claimCount = 0;
  /** An error that has stopped the pipeline for good. */
  private failure: { readonly cause: unknown } | undefined;

  constructor(
    map: InputMapLike,
    options: ControllerOptions,
    statuses: ActionStatuses,
    settingsOf = (listener: SettingsListener): HostSettings => new HostSettings(options, listener),
  ) {
    const clock = (this.clock = options.clock ?? new GameClock());
    const handlers = (this.handlers = new Handlers(statuses, () => this.session.endTapeAtCrash()));
    const gate = (this.gate = new Gate(
      clock,
      (error) => handlers.fail(error),
      (cause) => (this.failure = { cause }),
    ));
    const settings = settingsOf({
      canUpdate: (): boolean => gate.allows('define'),
      changed: (name, player): void => this.define(name, player),
    });
    this.registry = new StateRegistry(map, options, settings);
    this.session = new Session(this.registry.setup, clock, gate, handlers);
    gate.stage.out.add(() => this.session.dispose());
    gate.stage.out.add(() => settings.dispose());
    for (const [name, { map: defaults }] of this.registry.states) {
      handlers.pauseKeys.live.learn(defaults);
      this.defineForPlayers(name);
    }
  }

  /** For everyone, or for one player. `make` is called only if the gate lets the call pass. */
  command(type: Command['type'], make = (): Command => ({ type }) as Command, player = 0): boolean {
    return this.gate.pass(type, () => {
      const made = make();
      const command: Command = player
        ? { type: 'players', order: { ...made, player } as PlayerCommand }
        : made;
      return (): void => this.session.command(command);
    });
  }

  /** Gives the engine a state's current bindings. */
  define(state: string, player = 0): void {
    const definition = this.registry.definition(state, player);
    this.command('define', () => ({ type: 'define', state, definition }), player);
    if (!player) this.defineForPlayers(state);
  }

  /** Checks a state's name, unless a tape is playing, which may name one that the live game no longer has. */
  known(name: string): string {
    if (this.gate.caller === 'live' && !this.session.playback) this.registry.checkName(name);
    return name;
  }

  block(player: number, reason: BlockReason): Observable<never> {
    return new Observable((subscriber) => {
      if (!this.gate.allows('block') || this.gate.stage.out.closed) return subscriber.complete();
      const own = { player, reason };
      this.blocks = [...this.blocks, own];
      this.command('block', undefined, player);
      return (): void => {
        this.blocks = this.blocks.filter((other) => other !== own);
        if (this.blockedFor(player)) return this.session.changes.next();
        this.command('unblock', undefined, player);
        // Unblocking everyone has also ended the players' own blocks.
        if (!player)
          for (const other of this.blocks) this.command('block', undefined, other.player);
      };
    });
  }

  /** A claim is a state without actions, above the master, so a tape and a replay need nothing new for it. */
  claim(claims: readonly Control[], player?: number): Observable<never> {
    return new Observable((subscriber) => {
      const state = `claim#${++this.claimCount}`;
      const definition = { map: {}, priority: CLAIM_PRIORITY, claims, through: false };
      if (!this.command('block', () => ({ type: 'define', state, definition })))
        return subscriber.complete();
      this.command('enter', () => ({ type: 'enter', state }), player);
      return (): void => void this.command('unblock', () => ({ type: 'remove', state }));
    });
  }

  blockedFor(player: number): BlockReason | undefined {
    const reasons = this.blocks.flatMap((block) =>
      block.player === player || !block.player ? block.reason : [],
    );
    return strongestOf(reasons);
  }

  /** A stream that ends as the controller does. It starts with `first`, for a late subscriber. */
  whileRunning<T>(source: Broadcast<T>, first?: () => Iterable<T>): Observable<T> {
    const { stage } = this.gate;
    const end = (observer: Pick<Broadcast<T>, 'error' | 'complete'>): void =>
      this.failure ? observer.error(this.failure.cause) : observer.complete();
    stage.out.add(() => end(source));
    return new Observable<T>((subscriber) => {
      if (stage.out.closed) return end(subscriber);
      const known = [...(first?.() ?? [])];
      source.stream.subscribe(subscriber);
      stage.runNow(() => known.forEach((event) => subscriber.next(event)));
    });
  }

  /** Throws what handlers threw. After an error that stopped the pipeline, it always throws that. */
  rethrow(): void {
    this.handlers.rethrow();
    if (this.failure) throw this.failure.cause;
  }

  /** A shared definition replaces everyone's in the engine, so those with their own bindings get them again. */
  private defineForPlayers(state: string): void {
    for (const player of this.registry.settings.playersWithOwn?.(state) ?? [])
      this.define(state, player);
  }
}

/** For the functions that take a controller and are part of it, but that a game need not bundle. */
export function coreOf(place: string, controller: object): ControllerCore {
  const { core } = (controller ?? {}) as { core?: ControllerCore };
  check(!!core, `${place}: the first argument`, 'a controller', controller);
  return core!;
}
