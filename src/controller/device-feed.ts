import { BehaviorSubject, identity, Subscription } from 'rxjs';
import { hostDevices } from '../controls/host-options.js';
import type { InputMap } from '../core/bindings/input-map.js';
import type { RawInput } from '../core/events/events.js';
import { Holdings } from '../core/events/holdings.js';
import { mapOfClaims, type FixedClaim } from '../core/layers/claim-set.js';
import type { ControllerCore } from './core.js';
import type { ControllerOptions } from './options.js';

/** Connects a controller's devices to its session, through its gate. */
export class DeviceFeed {
  private readonly used$ = new BehaviorSubject<InputMap>({});
  private subscription = new Subscription();

  constructor(
    private readonly core: ControllerCore,
    private readonly options: ControllerOptions,
  ) {
    core.gate.stage.out.add(core.session.changes.stream.subscribe(() => this.followStates()));
    this.followStates();
  }

  connect(): void {
    const { options, used$ } = this;
    const { gate, session, clock } = this.core;
    const stamp = options.timing?.stamp(clock) ?? identity;
    this.subscription = new Subscription();
    for (const source of hostDevices(options, used$, clock)) {
      this.subscription.add(gate.admit(stamp(source), session.input));
    }
  }

  /** The new sources know nothing of what the old ones held, so that is cancelled. */
  reconnect(): void {
    this.subscription.unsubscribe();
    const holdings = new Holdings<RawInput>();
    for (const event of this.core.session.live.players.flatMap(({ stack }) => stack.held()))
      if (event.device !== 'game') holdings.track(event);
    holdings.cancellations('unplug').forEach(this.core.session.input);
    this.connect();
  }

  /** Has the browser's defaults prevented for what the game would really receive. */
  private followStates(): void {
    const { players, group } = this.core.session.live;
    const used = players.flatMap(({ isBlocked, stack }, player): FixedClaim[] =>
      isBlocked && this.core.blockedFor(player) === 'capture'
        ? ['keyboard', 'mouse']
        : stack.reachable(),
    );
    this.used$.next(mapOfClaims([...used, ...(group?.joins() ?? [])]));
  }
}
