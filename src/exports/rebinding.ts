/**
 * Editing and saving controls, controls screens and prompts.
 * @module rebinding
 */

// Settings
export {
  calibrationStore,
  loadCalibration,
  saveCalibration,
} from '../controls/settings/calibration-file.js';
export type { GameName } from '../core/support/game-name.js';
export type { Store, StoreOptions, TextStorage } from '../controls/settings/store.js';
export {
  loadBindings,
  saveBindings,
  type LoadBindingsOptions,
  type LoadedBindings,
} from '../controls/settings/bindings-file.js';
export { bindingsStore, type BindingsStore } from '../controls/settings/bindings-store.js';
export {
  padSettings,
  type PadSettings,
  type PadSettingsOptions,
} from '../controls/pad-settings.js';

// Rebinding
export { captureBinding } from '../../operators/capture-binding.js';
export type { Capture, CaptureOptions } from '../core/rebinding/binding-catcher.js';
export { browserShortcuts, type BrowserShortcut } from '../core/rebinding/browser-shortcuts.js';
export { findConflicts, type Conflict } from '../core/rebinding/conflicts.js';
export {
  actionsOf,
  addBinding,
  clearBindings,
  removeBinding,
  resetBindings,
} from '../core/rebinding/map-edits.js';
export { rebind, type RebindOptions } from '../core/rebinding/rebind.js';

// What menus and prompts are built on
export type { HostOptions } from '../controls/host-options.js';
export type {
  BlockReason,
  HostInput,
  InputHost,
  InputStatus,
  SavedPreferences,
  SeatHost,
  StateSettings,
  StateStatus,
  StateUpdate,
} from '../controls/input-host.js';
export { pipeHost } from '../controls/pipe-host.js';
export type { PipeHost, PipeHostOptions } from '../controls/pipe-host-types.js';
export type { StateRouting } from '../core/layers/input-states.js';

// Controls screens and prompts
export {
  applyOptions,
  type ActionOptions,
  type OptionsByAction,
} from '../core/bindings/action-options.js';
export { promptOf, type Prompt, type PromptPart } from '../core/controls/prompt.js';
export type { PadFamily } from '../core/hardware/pad-model.js';
export type { ControlColumn, Direction } from '../core/rebinding/binding-kind.js';
export {
  rebindSlot,
  slotConflicts,
  type RebindSlotOptions,
} from '../core/rebinding/rebind-slot.js';
export { controlRows, type ControlRow, type Slot } from '../core/rebinding/slots.js';
export { playerControls } from '../controls/player-controls.js';
export type {
  ControlsSnapshot,
  PlayerControls,
  PlayerControlsOptions,
  SaveStatus,
  SlotCaptureOptions,
  SlotConflict,
  WhoseControls,
} from '../controls/controls-types.js';
export type {
  ControlsEdit,
  EditEffect,
  EditPreview,
  EditRefusal,
  RowPlace,
} from '../controls/edit-types.js';
export type { PadStyle, Preferences } from '../controls/preferences.js';
export type { Presets, PresetStatus } from '../controls/presets.js';
