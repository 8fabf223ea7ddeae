import { BehaviorSubject, merge, Subscription, type Observable } from 'rxjs';
import type { RawInput } from '../../core/events/events.js';
import { Holdings } from '../../core/events/holdings.js';
import type { InputMap } from '../../core/bindings/input-map.js';
import { gamepads } from '../../devices/gamepads.js';
import { keyboard } from '../../devices/keyboard.js';
import { mouse } from '../../devices/mouse.js';
import type { ControllerOptions } from '../pipeline/options.js';
import type { Session } from '../recording/deck.js';

/** Connects a controller's devices to its session. */
export class DeviceFeed {
  private readonly used$ = new BehaviorSubject<InputMap>({});
  private subscription = new Subscription();

  constructor(
    private readonly session: Session,
    private readonly options: ControllerOptions,
    private readonly poll: Observable<unknown>,
  ) {}

  /** Has the browser's defaults prevented for what the entered states bind. */
  followStates(isCapturing: boolean): void {
    const entered = [...this.session.live.layers.values()].filter(({ isEntered }) => isEntered);
    const bindings = entered.flatMap(({ definition }) => Object.values(definition.map).flat());
    const everything = ['keyboard', 'mouse'] as unknown as InputMap[string];
    this.used$.next({ used: isCapturing ? everything : bindings });
  }

  connect(): void {
    const { session, options, poll } = this;
    const preventDefault = [this.used$];
    const builtIn = [gamepads({ ...options.gamepads, poll })];
    if (globalThis.window) {
      builtIn.unshift(
        keyboard({ preventDefault, ...options.keyboard }),
        mouse({ preventDefault, ...options.mouse }),
      );
    }
    this.subscription = new Subscription();
    for (const source of options.devices ? [options.devices(merge(...builtIn))] : builtIn) {
      this.subscription.add(session.stage.follow(source, session.input));
    }
  }

  /** The new sources know nothing of what the old ones held, so that is cancelled. */
  reconnect(): void {
    this.subscription.unsubscribe();
    const holdings = new Holdings<RawInput>();
    for (const event of this.session.live.held())
      if (event.device !== 'game') holdings.track(event);
    holdings.cancellations('unplug').forEach(this.session.input);
    this.connect();
  }
}
