import { BehaviorSubject, identity, Subscription, type Observable } from 'rxjs';
import type { InputMap } from '../core/bindings/input-map.js';
import type { RawInput } from '../core/events/events.js';
import { Holdings } from '../core/events/holdings.js';
import { mapOfClaims, type FixedClaim } from '../core/layers/claim-set.js';
import { pageDevices } from '../devices/page-devices.js';
import type { GameClock } from '../time/game-clock.js';
import type { Session } from '../recording/session.js';
import type { Gate } from './gate.js';
import type { ControllerOptions } from './options.js';

/** Connects a controller's devices to its session, through its gate. */
export class DeviceFeed {
  private readonly used$ = new BehaviorSubject<InputMap>({});
  private subscription = new Subscription();

  constructor(
    private readonly gate: Gate,
    private readonly session: Session,
    private readonly options: ControllerOptions,
    private readonly clock: GameClock,
  ) {
    gate.stage.out.add(session.routings.stream.subscribe(() => this.followStates()));
    this.followStates();
  }

  connect(): void {
    const { gate, session, options, clock, used$ } = this;
    const { devices } = options;
    const change =
      devices &&
      ((builtIn$: Observable<RawInput>): Observable<RawInput> => devices(builtIn$, used$));
    const stamp = options.timing?.stamp(clock) ?? identity;
    this.subscription = new Subscription();
    for (const source of pageDevices(options, used$, change, clock.advancing$)) {
      this.subscription.add(gate.admit(stamp(source), session.input));
    }
  }

  /** The new sources know nothing of what the old ones held, so that is cancelled. */
  reconnect(): void {
    this.subscription.unsubscribe();
    const holdings = new Holdings<RawInput>();
    for (const event of this.session.live.players.flatMap(({ stack }) => stack.held()))
      if (event.device !== 'game') holdings.track(event);
    holdings.cancellations('unplug').forEach(this.session.input);
    this.connect();
  }

  /** Has the browser's defaults prevented for what the game would really receive. */
  private followStates(): void {
    const used = this.session.live.players.flatMap(({ isBlocked, stack }): FixedClaim[] =>
      isBlocked ? ['keyboard', 'mouse'] : stack.reachable(),
    );
    this.used$.next(mapOfClaims([...used, ...(this.session.live.group?.joins() ?? [])]));
  }
}
