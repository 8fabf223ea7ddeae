import { Subscription } from 'rxjs';
import {
  type ActionOptions,
  checkActionOptions,
  type OptionsByAction,
  tuningOf,
} from '../core/bindings/action-options.js';
import type { Binding } from '../core/bindings/bindings.js';
import type { InputMap } from '../core/bindings/input-map.js';
import { bindingsOf, resetBindings } from '../core/rebinding/map-edits.js';
import { rebindSlot } from '../core/rebinding/rebind-slot.js';
import type { RebindOptions } from '../core/rebinding/rebind.js';
import type { Slot } from '../core/rebinding/slots.js';
import { attempt } from '../core/support/attempt.js';
import { stateNamed } from '../core/support/check.js';
import { orThrow, type Result } from '../core/support/result.js';
import { listen } from '../devices/dom.js';
import { mayReset } from './settings/store.js';
import { Alarm } from '../time/alarm.js';
import type { GameController } from '../controller/game-controller.js';
import type { SavedMaps, SavedState } from './saved-maps.js';
import type { PlayerHandle } from '../players/player-handle.js';
import type { SaveStatus } from './controls-types.js';

const SETTLE_MS = 250;

/** The controller, or one of its players. */
export type Owner = GameController | PlayerHandle;

/** Makes the edits of `playerControls` to one state of one person, and knows whether they are saved. */
export class ControlsEditor {
  saving: SaveStatus = 'none';
  /**
   * The options that a slider is still changing, and no others, since another tab may change the
   * rest meanwhile. Neither the tape nor the store has them yet.
   */
  private pending: OptionsByAction | undefined;
  /** The saved options with the pending ones, cached so that a snapshot can be. */
  private joined: { saved?: OptionsByAction; all: OptionsByAction } | undefined;
  /** Listens for whatever would keep the alarm from ringing, while options are pending. */
  private waiting: Subscription | undefined;
  private readonly alarm: Alarm;

  constructor(
    private readonly controller: GameController,
    private readonly owner: Owner,
    private readonly state: string,
    private readonly onChange: () => void,
  ) {
    this.alarm = new Alarm(controller.clock, () => this.flush());
  }

  get map(): InputMap {
    return stateNamed(this.owner.states, this.state).map;
  }

  get defaults(): InputMap {
    return this.saved.defaults;
  }

  get options(): OptionsByAction | undefined {
    const { pending } = this;
    const saved = this.saved.tuning?.options;
    if (!pending) return saved;
    if (!this.joined || this.joined.saved !== saved) {
      const changed = Object.keys(pending).map(
        (action) => [action, { ...saved?.[action], ...pending[action] }] as const,
      );
      this.joined = { saved, all: { ...saved, ...Object.fromEntries(changed) } };
    }
    return this.joined.all;
  }

  private get savedMaps(): SavedMaps {
    const { owner } = this;
    return 'number' in owner ? owner.saved : owner.registry.saved;
  }

  private get saved(): SavedState {
    return this.savedMaps.states.get(this.state)!;
  }

  rebind(slot: Slot, binding: Binding | undefined, options: RebindOptions): Result<void> {
    return attempt(() =>
      this.apply(
        orThrow(rebindSlot(this.map, slot, binding, { ...options, defaults: this.defaults })),
      ),
    );
  }

  reset(action: string | undefined): void {
    const { store } = this.saved;
    const map =
      action === undefined ? this.defaults : resetBindings(this.map, action, this.defaults);
    this.settle(action === undefined ? {} : { ...this.options, [action]: {} });
    // To reset everything is the player's way out of a damaged save.
    this.apply(map, action === undefined && store && mayReset(store));
  }

  setOptions(action: string, options: ActionOptions): void {
    bindingsOf(this.map, action);
    checkActionOptions('setOptions', options);
    this.pending = { ...this.pending, [action]: { ...this.pending?.[action], ...options } };
    this.joined = undefined;
    this.saving = 'pending';
    this.alarm.set(SETTLE_MS);
    if (!this.waiting) this.wait();
    this.onChange();
  }

  flush(): void {
    if (this.pending) this.apply(this.map);
  }

  /** The alarm is on the game's clock, which stops in a hidden tab and with the controller. */
  private wait(): void {
    const waiting = (this.waiting = new Subscription());
    if ('addEventListener' in globalThis) {
      for (const type of ['visibilitychange', 'pagehide'])
        listen(waiting, globalThis, type, () => this.flush());
    }
    // By then `setMap` does nothing, so this goes to the store directly.
    waiting.add(() => {
      if (!this.pending) return;
      this.settle(this.options);
      this.report(this.savedMaps.save(this.state, this.saved.map));
    });
    this.controller.registry.saved.states.get(this.state)!.lifetime.add(waiting);
  }

  /** Makes these the options that are applied and saved, in place of any that are pending. */
  private settle(options: OptionsByAction | undefined): void {
    this.saved.tuning = options && tuningOf(options);
    this.pending = undefined;
    this.alarm.clear();
    this.waiting?.unsubscribe();
    this.waiting = undefined;
  }

  private apply(map: InputMap, overwrite?: boolean): void {
    if (this.pending) this.settle(this.options);
    this.report(this.owner.setMap(this.state, map, { overwrite }));
  }

  private report(result: Result<void> | undefined): void {
    this.saving = !result ? 'none' : result._tag === 'Right' ? 'saved' : 'failed';
    this.onChange();
  }
}
