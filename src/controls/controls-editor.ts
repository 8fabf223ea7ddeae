import { Subscription } from 'rxjs';
import {
  type ActionOptions,
  checkActionOptions,
  type OptionsByAction,
} from '../core/bindings/action-options.js';
import type { InputMap } from '../core/bindings/input-map.js';
import { MASTER } from '../core/layers/input-states.js';
import { bindingsOf } from '../core/rebinding/map-edits.js';
import { stateNamed } from '../core/support/check.js';
import type { Result } from '../core/support/result.js';
import { listen } from '../devices/dom.js';
import { Alarm } from '../time/alarm.js';
import type { ControlsSnapshot, SaveStatus } from './controls-types.js';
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

  /** Whether any save that these controls depend on could not be read, and why. */
  get unreadable(): ControlsSnapshot['unreadable'] {
    const faults = this.unreadSaves().map(({ fault }) => fault);
    if (faults.length === 0) return undefined;
    return faults.every((fault) => fault === 'too-new') ? 'too-new' : 'damaged';
  }

  /** Sets the map, and resets the options of one action or of all. */
  reset(map: InputMap, action: string | undefined): void {
    if (action !== undefined)
      return this.apply({ map, options: { ...this.options, [action]: {} } });
    // To reset everything is the player's way out of a damaged save.
    this.replaceUnreadable();
    this.apply({ map, options: {}, overwrite: 'damaged' });
  }

  replaceUnreadable(): void {
    for (const { map, update } of this.unreadSaves())
      this.noteSaved(update({ map, overwrite: 'damaged' }));
  }

  noteSaved(result: Result<void> | undefined): void {
    this.saving = !result ? 'none' : result._tag === 'Right' ? 'saved' : 'failed';
    this.onChange();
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

  apply(change: StateUpdate): void {
    const { options } = this;
    this.pending = undefined;
    this.alarm.clear();
    this.waiting?.unsubscribe();
    this.waiting = undefined;
    this.noteSaved(this.state.update({ options, ...change }));
  }

  /** Of the player's own save, the shared one and the one with the preferences. Blocked storage is no fault of a save. */
  private unreadSaves(): StateStatus[] {
    const { states } = this.host.status();
    const shared = new Set([states[MASTER], this.player ? states[this.name] : undefined]);
    const all = this.name === MASTER && !this.player ? [this.state] : [this.state, ...shared];
    return all.filter((save): save is StateStatus => !!save?.fault && save.fault !== 'storage');
  }
}
