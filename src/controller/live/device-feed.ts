import { BehaviorSubject, merge, Subscription, type Observable } from 'rxjs';
import type { InputMap } from '../../core/bindings/input-map.js';
import type { RawInput } from '../../core/events/events.js';
import { Holdings } from '../../core/events/holdings.js';
import { gamepads } from '../../devices/gamepads.js';
import { keyboard } from '../../devices/keyboard.js';
import { mouse } from '../../devices/mouse.js';
import type { Deck } from '../recording/deck.js';
import type { Gate } from './gate.js';
import type { ControllerOptions } from './options.js';

/** Connects a controller's devices to its deck, through its gate. */
export class DeviceFeed {
  private readonly used$ = new BehaviorSubject<InputMap>({});
  private subscription = new Subscription();

  constructor(
    private readonly gate: Gate,
    private readonly deck: Deck,
    private readonly options: ControllerOptions,
    private readonly poll: Observable<unknown>,
  ) {
    gate.stage.out.add(deck.routings.stream.subscribe(() => this.followStates()));
    this.followStates();
  }

  connect(): void {
    const { gate, deck, options, poll } = this;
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
      this.subscription.add(gate.admit(source, deck.input));
    }
  }

  /** The new sources know nothing of what the old ones held, so that is cancelled. */
  reconnect(): void {
    this.subscription.unsubscribe();
    const holdings = new Holdings<RawInput>();
    for (const event of this.deck.live.player.stack.held())
      if (event.device !== 'game') holdings.track(event);
    holdings.cancellations('unplug').forEach(this.deck.input);
    this.connect();
  }

  /** Has the browser's defaults prevented for what the entered states bind. */
  private followStates(): void {
    const { player } = this.deck.live;
    const entered = player.allStates().filter(({ isEntered }) => isEntered);
    const bindings = entered.flatMap(({ definition }) => Object.values(definition.map).flat());
    const everything = ['keyboard', 'mouse'] as unknown as InputMap[string];
    this.used$.next({ used: player.isBlocked ? everything : bindings });
  }
}
