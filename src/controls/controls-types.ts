import type { Observable } from 'rxjs';
import type { ActionOptions, OptionsByAction } from '../core/bindings/action-options.js';
import type { Binding } from '../core/bindings/bindings.js';
import type { InputMap } from '../core/bindings/input-map.js';
import type { Control, Device } from '../core/controls/controls.js';
import type { Prompt } from '../core/controls/prompt.js';
import type { ActiveDevice } from '../core/hardware/device-in-use.js';
import type { Capture, CaptureOptions } from '../core/rebinding/binding-catcher.js';
import type { Conflict } from '../core/rebinding/conflicts.js';
import type { RebindOptions } from '../core/rebinding/rebind.js';
import type { ControlRow, Slot } from '../core/rebinding/slots.js';
import type { Result } from '../core/support/result.js';
import type { Ignored } from '../devices/dom.js';
import type { ControlsEdit, EditPreview } from './edit-types.js';
import type { PadStyle, Preferences } from './preferences.js';
import type { Presets, PresetStatus } from './presets.js';
import type { PlayerConflict } from './seat-keys.js';

/** Whether the latest change is in the store. `'none'`: nothing has changed, or there is no store. */
export type SaveStatus = 'none' | 'pending' | 'saved' | 'failed';

/** All that a controls screen or a prompt draws. It is replaced when anything in it changes. */
export interface ControlsSnapshot<A extends string = string> {
  readonly map: InputMap;
  readonly rows: readonly ControlRow<A>[];
  readonly options: OptionsByAction<A>;
  /** Each preset, on each kind of device that it changes. */
  readonly presets: readonly PresetStatus[];
  /** A seated player's own. Otherwise the pinned one, or else the one that was used last. */
  readonly device: ActiveDevice;
  readonly pads: readonly ActiveDevice[];
  /** The pad whose labels are shown. It has no `device` while none is connected. */
  readonly pad: Partial<ActiveDevice> & PadStyle;
  /** What the player has chosen for that pad, and for the prompts. */
  readonly preferences: Preferences;
  /** Those of the option `join` that could seat someone now, as the players have rebound them. */
  readonly joinControls: readonly Control[];
  /** The numbers of those who have a seat. */
  readonly players: readonly number[];
  /** The input states that are entered. */
  readonly entered: readonly string[];
  readonly isPaused: boolean;
  readonly saving: SaveStatus;
  /** Set while the defaults stand in for a save that cannot be read. Changes are not saved over it. */
  readonly unreadable: 'damaged' | 'too-new' | undefined;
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
  /**
   * With players, only the player's own pad answers, or if they have none a pad without a seat. This
   * is the device that is working the menu: it can always cancel, and answers for a player without a pad.
   */
  readonly asker?: Device;
}

export interface WhoseControls {
  /** The input state whose map is shown and edited. Default: `'game'`. */
  readonly state?: string;
  /** With several players, whose controls. Default: those that everyone starts from. */
  readonly player?: number;
}

export interface PlayerControlsOptions<A extends string = string> extends WhoseControls {
  /** Actions that must keep a binding on each kind of device that has one by default. The pause key and the master's always must. */
  readonly required?: readonly A[];
  readonly presets?: Presets<A>;
}

/** One person's controls, for any kind of screen to draw. Each edit applies at once, and is saved and taped. */
export interface PlayerControls<A extends string = string> {
  /** These two are what `useSyncExternalStore` takes. */
  subscribe(this: void, listener: () => void): () => void;
  getSnapshot(this: void): ControlsSnapshot<A>;
  /** Waits for a control that suits the slot. The press and its click do nothing else. */
  capture(slot: Slot<A>, options?: SlotCaptureOptions): Observable<Capture>;
  conflicts(slot: Slot<A>, binding: Binding): SlotConflict<A>[];
  /** What an edit would do besides what it asks for, or why it would be refused. It changes nothing. */
  preview(edit: ControlsEdit<A>): EditPreview;
  /** Applies an edit, unless it is refused: the control would not work, or a required action would have none. */
  edit(edit: ControlsEdit<A>): Result<void>;
  /** The edit that puts a control in a slot, or without one clears it. */
  rebind(slot: Slot<A>, binding: Binding | undefined, options?: RebindOptions): Result<void>;
  /** Gives one action, or all, their default bindings and options. Resetting all replaces a damaged save, but not a newer release's. */
  reset(action?: A): Result<void>;
  /** Changes the preferences given, for the pad that is shown. One that is undefined becomes automatic. */
  setPreferences(preferences: Preferences): void;
  /** Saves the controls as they are now in place of a damaged save. */
  replaceUnreadable(): void;
  /** Changes the options given. They take effect a quarter of a second after the last call, so a slider can call it freely. If the tab is hidden or the controller is disposed first, they are saved then. */
  setOptions(action: A, options: ActionOptions): void;
  /** Applies and saves at once any options that are waiting. */
  flush(): void;
}
