import { BehaviorSubject, filter, identity, Observable } from 'rxjs';
import { priorityMerge } from '../../operators/priority-merge.js';
import type { InputMap } from '../core/bindings/input-map.js';
import { sourcesOf } from '../core/controls/control-kind.js';
import type { Control } from '../core/controls/controls.js';
import type { RawInput } from '../core/events/events.js';
import { mapOfClaims } from '../core/layers/claim-set.js';
import type { PlayersStatus } from '../core/players/seats.js';
import { isSameJson } from '../core/support/same-json.js';
import type { GameClock } from '../time/game-clock.js';
import { strongestOf, type BlockReason } from './input-host.js';
import { playerOf } from './seat-keys.js';

/** A subscription to `block`, which has a `reason`, or to `claim`. */
interface Hold {
  readonly reason?: BlockReason;
  readonly controls?: readonly Control[];
  readonly player?: number;
}

/** Keeps from a `pipeHost`'s pipe what is blocked or claimed. */
export class PipeGate {
  private holds: readonly Hold[] = [];
  private readonly isOpen$ = new BehaviorSubject(true);
  private readonly claimed$ = new BehaviorSubject<InputMap>({});

  /** `changed` must lead to a call of `follow`, once the current event is over. */
  constructor(
    private readonly clock: GameClock,
    private readonly changed: () => void,
    private readonly players: () => PlayersStatus | undefined,
  ) {}

  get blockedFor(): BlockReason | undefined {
    return strongestOf(this.holds.flatMap(({ reason }) => reason ?? []));
  }

  claimedFrom(player: number): Control[] {
    return this.holds.flatMap(
      (hold) => ((hold.player ?? player) === player && hold.controls) || [],
    );
  }

  hold(given: Hold): Observable<never> {
    return new Observable(() => {
      const own = { ...given };
      this.holds = [...this.holds, own];
      this.changed();
      return (): void => {
        this.holds = this.holds.filter((other) => other !== own);
        this.changed();
      };
    });
  }

  follow(): void {
    this.inTurn(() => {
      const claimed = mapOfClaims(this.holds.flatMap(({ controls = [] }) => controls));
      const isOpen = !this.blockedFor;
      // The game is opened last, so that it gets nothing that is about to be claimed.
      if (!isOpen) this.isOpen$.next(false);
      if (!isSameJson(claimed, this.claimed$.value)) this.claimed$.next(claimed);
      this.isOpen$.next(isOpen);
    });
  }

  /** A capture may time out. What that gives back to the game must come where a replay will play it. */
  inTurn(work: () => void): void {
    if (this.clock.isInTimer) this.clock.afterTimers(work);
    else work();
  }

  close(): void {
    this.isOpen$.next(false);
  }

  guard(device$: Observable<RawInput>): Observable<RawInput> {
    const { isOpen$: active, claimed$ } = this;
    return device$.pipe(
      priorityMerge({
        menu: { priority: 1, claims: [claimed$], through: this.exceptions },
        game: { priority: 0, active, through: identity<Observable<RawInput>> },
      }),
    );
  }

  /** Passes on a claimed control of a player whom no claim is for, and a press that may join, until it is at rest again. */
  private readonly exceptions = (claimed$: Observable<RawInput>): Observable<RawInput> => {
    const passed = new Set<string>();
    const passes = (event: RawInput): boolean => {
      const players = this.players();
      const key = `${event.device} ${event.control}`;
      if (!players || event.control === 'PadConnected') return false;
      if (!event.value) return passed.delete(key);
      if (this.blockedFor) return false;
      const player = playerOf(players, event);
      const claimed = this.claimedFrom(player).flatMap(sourcesOf);
      if (!player || !claimed.includes(event.control)) passed.add(key);
      return passed.has(key);
    };
    return claimed$.pipe(filter(passes));
  };
}
