import type { Observable } from 'rxjs';
import type { ActionOptions, OptionsByAction } from '../core/bindings/action-options.js';
import type { Binding } from '../core/bindings/bindings.js';
import type { InputMap } from '../core/bindings/input-map.js';
import type { Prompt } from '../core/controls/prompt.js';
import type { ActiveDevice } from '../core/hardware/device-in-use.js';
import type { Capture, CaptureOptions } from '../core/rebinding/binding-catcher.js';
import type { Conflict } from '../core/rebinding/conflicts.js';
import type { RebindOptions } from '../core/rebinding/rebind.js';
import type { ControlRow, Slot } from '../core/rebinding/slots.js';
import type { Result } from '../core/support/result.js';
import type { Ignored } from '../devices/dom.js';
import type { PlayerConflict } from './seat-keys.js';

/** Whether the latest change is in the store. `'none'`: nothing has changed, or there is no store. */
export type SaveStatus = 'none' | 'pending' | 'saved' | 'failed';

/** All that a controls screen or a prompt draws. It is replaced when anything in it changes. */
export interface ControlsSnapshot<A extends string = string> {
  readonly map: InputMap;
  readonly rows: readonly ControlRow<A>[];
  readonly options: OptionsByAction<A>;
  /** A seated player's own, or else the one that was used last. */
  readonly device: ActiveDevice;
  readonly pads: readonly ActiveDevice[];
  /** The numbers of those who have a seat. */
  readonly players: readonly number[];
  /** The input states that are entered. */
  readonly entered: readonly string[];
  readonly isPaused: boolean;
  readonly saving: SaveStatus;
  /** The control on `device` that an action of any state is bound to, if there is one. */
  prompt(this: void, action: A): Prompt | undefined;
  /** A binding with the labels of the player's keyboard and pad. */
  promptOf(this: void, binding: Binding): Prompt;
}

/** What stands in the way of a binding. Within the state, it names the other slot and so the part. */
export type SlotConflict<A extends string = string> =
  | { readonly kind: 'shared'; readonly action: A; readonly slot: Slot<A> }
  | (Conflict & { readonly kind: 'hidden' | 'reserved' })
  | PlayerConflict;

export interface SlotCaptureOptions extends Pick<CaptureOptions, 'cancel' | 'timeout' | 'chords'> {
  /** The page's Cancel button. A click on it is never taken for a binding. */
  readonly ignore?: Ignored;
}

export interface PlayerControlsOptions {
  /** The input state whose map is shown and edited. Default: `'game'`. */
  readonly state?: string;
  /** With several players, whose controls. Default: those that everyone starts from. */
  readonly player?: number;
}

/** One person's controls, for any kind of screen to draw. Each edit applies at once, and is saved and taped. */
export interface PlayerControls<A extends string = string> {
  /** These two are what `useSyncExternalStore` takes. */
  subscribe(this: void, listener: () => void): () => void;
  getSnapshot(this: void): ControlsSnapshot<A>;
  /** Waits for a control that suits the slot. The press and its click do nothing else. */
  capture(slot: Slot<A>, options?: SlotCaptureOptions): Observable<Capture>;
  conflicts(slot: Slot<A>, binding: Binding): SlotConflict<A>[];
  /** `rebindSlot`, applied. Without a binding it clears the slot. It fails if the edit makes no sense. */
  rebind(slot: Slot<A>, binding: Binding | undefined, options?: RebindOptions): Result<void>;
  /** Gives one action, or all, their default bindings and options. Resetting all replaces a damaged save, but not a newer release's. */
  reset(action?: A): void;
  /** Changes the options given. They take effect a quarter of a second after the last call, so a slider can call it freely. If the tab is hidden or the controller is disposed first, they are saved then. */
  setOptions(action: A, options: ActionOptions): void;
  /** Applies and saves at once any options that are waiting. */
  flush(): void;
}
