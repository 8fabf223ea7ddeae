import {
  type ActionOptions,
  checkActionOptions,
  type OptionsByAction,
  tuningOf,
} from '../../core/bindings/action-options.js';
import type { Binding } from '../../core/bindings/bindings.js';
import type { InputMap } from '../../core/bindings/input-map.js';
import { bindingsOf, resetBindings } from '../../core/rebinding/map-edits.js';
import { rebindSlot } from '../../core/rebinding/rebind-slot.js';
import type { RebindOptions } from '../../core/rebinding/rebind.js';
import type { Slot } from '../../core/rebinding/slots.js';
import { attempt } from '../../core/support/attempt.js';
import { stateNamed } from '../../core/support/check.js';
import { orThrow, type Result } from '../../core/support/result.js';
import { Alarm } from '../../time/alarm.js';
import type { GameController } from '../live/game-controller.js';
import type { SavedState } from '../live/saved-maps.js';
import type { PlayerHandle } from '../players/player-handle.js';
import type { SaveStatus } from './controls-types.js';

const SETTLE_MS = 250;

/** The controller, or one of its players. */
export type Owner = GameController | PlayerHandle;

/** Makes the edits of `playerControls` to one state of one person, and knows whether they are saved. */
export class ControlsEditor {
  saving: SaveStatus = 'none';
  /** Options that a slider is still changing. Neither the tape nor the store has them yet. */
  private pending: OptionsByAction | undefined;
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
    return this.pending ?? this.saved.tuning?.options;
  }

  private get saved(): SavedState {
    const { owner } = this;
    return ('number' in owner ? owner.saved : owner.registry.saved).states.get(this.state)!;
  }

  rebind(slot: Slot, binding: Binding | undefined, options: RebindOptions): Result<void> {
    return attempt(() =>
      this.apply(
        orThrow(rebindSlot(this.map, slot, binding, { ...options, defaults: this.defaults })),
      ),
    );
  }

  reset(action: string | undefined): void {
    const map =
      action === undefined ? this.defaults : resetBindings(this.map, action, this.defaults);
    this.pending = action === undefined ? {} : { ...this.options, [action]: {} };
    // To reset everything is the player's way out of a save that cannot be read.
    this.apply(map, action === undefined);
  }

  setOptions(action: string, options: ActionOptions): void {
    bindingsOf(this.map, action);
    checkActionOptions('setOptions', options);
    if (!this.pending) globalThis.addEventListener?.('pagehide', this.flush);
    this.pending = { ...this.options, [action]: { ...this.options?.[action], ...options } };
    this.saving = 'pending';
    this.alarm.set(SETTLE_MS);
    this.onChange();
  }

  readonly flush = (): void => {
    if (this.pending) this.apply(this.map);
  };

  private apply(map: InputMap, overwrite?: boolean): void {
    this.alarm.clear();
    globalThis.removeEventListener?.('pagehide', this.flush);
    if (this.pending) this.saved.tuning = tuningOf(this.pending);
    this.pending = undefined;
    const result = this.owner.setMap(this.state, map, { overwrite });
    this.saving = !result ? 'none' : result._tag === 'Right' ? 'saved' : 'failed';
    this.onChange();
  }
}
