import { Subscription } from 'rxjs';
import {
  type ActionOptions,
  checkActionOptions,
  type OptionsByAction,
} from '../core/bindings/action-options.js';
import type { Binding } from '../core/bindings/bindings.js';
import { bindingsOf, resetBindings } from '../core/rebinding/map-edits.js';
import { rebindSlot } from '../core/rebinding/rebind-slot.js';
import type { RebindOptions } from '../core/rebinding/rebind.js';
import type { Slot } from '../core/rebinding/slots.js';
import { stateNamed } from '../core/support/check.js';
import { type Result, success } from '../core/support/result.js';
import { listen } from '../devices/dom.js';
import { Alarm } from '../time/alarm.js';
import type { SaveStatus } from './controls-types.js';
import type { InputHost, StateStatus, StateUpdate } from './input-host.js';

const DEBOUNCE_MS = 250;

/** Makes the edits of `playerControls` to one state of one player, and knows whether they are saved. */
export class ControlsEditor {
  saving: SaveStatus = 'none';
  /**
   * The options that a slider is still changing, and no others, since another tab may change the
   * rest meanwhile. Neither the tape nor the store has them yet.
   */
  private pending: OptionsByAction | undefined;
  /** Listens for whatever would keep the alarm from ringing, while options are pending. */
  private waiting: Subscription | undefined;
  private readonly alarm: Alarm;
  private lastKnown: StateStatus;

  constructor(
    private readonly host: InputHost,
    private readonly name: string,
    private readonly player: number | undefined,
    private readonly onChange: () => void,
  ) {
    this.lastKnown = stateNamed(host.status(player).states, name);
    this.alarm = new Alarm(host.clock, () => this.flush());
  }

  /** As it is now, or as it was before it was removed. */
  get state(): StateStatus {
    return (this.lastKnown = this.current ?? this.lastKnown);
  }

  /** The saved options, with the pending ones over them. */
  get options(): OptionsByAction | undefined {
    const saved = this.state.options;
    const changed = Object.entries(this.pending ?? {}).map(
      ([action, options]) => [action, { ...saved?.[action], ...options }] as const,
    );
    return this.pending ? { ...saved, ...Object.fromEntries(changed) } : saved;
  }

  rebind(slot: Slot, binding: Binding | undefined, options: RebindOptions): Result<void> {
    const { map, defaults } = this.state;
    const edited = rebindSlot(map, slot, binding, { ...options, defaults });
    if (edited._tag === 'Left') return edited;
    this.apply({ map: edited.right });
    return success(undefined);
  }

  reset(action: string | undefined): void {
    const { map, defaults } = this.state;
    // To reset everything is the player's way out of a damaged save.
    if (action === undefined)
      return this.apply({ map: defaults, options: {}, overwrite: 'damaged' });
    const options = { ...this.options, [action]: {} };
    this.apply({ map: resetBindings(map, action, defaults), options });
  }

  setOptions(action: string, options: ActionOptions): void {
    bindingsOf(this.state.map, action);
    checkActionOptions('setOptions', options);
    this.pending = { ...this.pending, [action]: { ...this.pending?.[action], ...options } };
    this.saving = 'pending';
    this.alarm.set(DEBOUNCE_MS);
    this.waiting ??= this.flushIfInterrupted();
    this.onChange();
  }

  flush(): void {
    if (this.pending) this.apply({});
  }

  private get current(): StateStatus | undefined {
    const { states } = this.host.status(this.player);
    return Object.hasOwn(states, this.name) ? states[this.name] : undefined;
  }

  /** The alarm is on the game's clock, which stops in a hidden tab and with the host. */
  private flushIfInterrupted(): Subscription {
    const flush = (): void => this.flush();
    const flushIfRemoved = (): void => (this.current ? undefined : flush());
    const waiting = new Subscription();
    if ('addEventListener' in globalThis)
      for (const type of ['visibilitychange', 'pagehide']) listen(waiting, globalThis, type, flush);
    waiting.add(this.host.change$.subscribe({ next: flushIfRemoved, complete: flush }));
    return waiting;
  }

  private apply(change: StateUpdate): void {
    const { options } = this;
    this.pending = undefined;
    this.alarm.clear();
    this.waiting?.unsubscribe();
    this.waiting = undefined;
    const result = this.state.update({ options, ...change });
    this.saving = !result ? 'none' : result._tag === 'Right' ? 'saved' : 'failed';
    this.onChange();
  }
}
