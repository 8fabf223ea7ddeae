/**
 * Devices, operators, tapes and the controller: what runs in a game.
 * @module marblepad
 */

// Events, controls and bindings
export type { ActionReader, ActionState, ActionStatus } from './core/frames/action-state.js';
export { analog, axis, chord, halfAxis, stick, vector } from './core/bindings/binding-builders.js';
export type {
  AnalogBinding,
  AnalogOptions,
  AxisBinding,
  AxisControl,
  Directions,
  AxisOptions,
  Binding,
  BindingPart,
  ChordBinding,
  HalfAxisBinding,
  Shaping,
  StickBinding,
  StickOptions,
  VectorBinding,
  VectorOptions,
} from './core/bindings/bindings.js';
export type {
  Control,
  CustomControls,
  CustomDevices,
  Device,
  PadDevice,
  StickAxis,
  StickControl,
} from './core/controls/controls.js';
export type { PadButton } from './core/controls/pad-buttons.js';
export { displayName, type DisplayNameOptions } from './core/controls/display-name.js';
export type {
  ActionEvent,
  ActionValue,
  CancelReason,
  Having,
  AnyEvent,
  Phase,
  RawInput,
  Vector,
} from './core/events/events.js';
export { inputMap, type ActionOf, type InputMap } from './core/bindings/input-map.js';
export type { PressPoints, ThresholdOptions } from './core/bindings/press-points.js';
export { DataError, orThrow, type Fault, type Result } from './core/support/result.js';

// Devices
export { calibrate } from '../operators/calibrate.js';
export { fromSdl } from '../operators/from-sdl.js';
export { measurePads, type CalibrationStep } from '../operators/measure-pads.js';
export {
  learnPadLayout,
  type LayoutStep,
  type LearnLayoutOptions,
} from '../operators/learn-pad-layout.js';
export type { LayoutControl } from './core/hardware/layout-survey.js';
export type { NodeSdlEvent } from './core/hardware/node-sdl.js';
export { sdlEvents } from './devices/sdl.js';
export { sdlQuit } from '../operators/sdl-quit.js';
export type { AxisRange, Calibration } from './core/hardware/calibration.js';
export type { SdlEvent } from './core/hardware/sdl-events.js';
export { gamepads, type GamepadOptions } from './devices/gamepads.js';
export { keyboard, type KeyboardOptions } from './devices/keyboard.js';
export { mouse, type MouseOptions } from './devices/mouse.js';
export { padLayout, type PadLayout, type PadLayoutSpec } from './core/hardware/pad-layout.js';
export { keyboardLayout, pageQuit } from './devices/page.js';
export { pointerLock, type PointerLockOptions } from './devices/pointer-lock.js';
export type { PointerOptions } from './devices/pointer-position.js';
export { rumble, type RumbleEffect } from './devices/rumble.js';
export type { Ignored, InputTarget } from './devices/dom.js';
export { mouseLook, type MouseLookOptions } from './devices/mouse-look.js';
export type { DeviceOptions } from './devices/page-devices.js';
export { trueTiming, type Timing, type TrueTimingOptions } from './devices/true-timing.js';
export {
  forwardedInput,
  forwardInput,
  type ForwardedOptions,
  type ForwardOptions,
} from './devices/worker.js';
export {
  touchButton,
  touchButtons,
  touches,
  touchStick,
  type TouchStickOptions,
} from './devices/touch.js';

// Time
export { driveClock, type DriveOptions } from './time/drive-clock.js';
export { GameClock } from './time/game-clock.js';
export { ticks } from './time/ticks.js';

// The pipeline
export { actionState } from '../operators/action-state.js';
export { bindControls } from '../operators/bind-controls.js';
export { bind, type BindOptions } from '../operators/bind.js';
export { held } from '../operators/held.js';
export { motionSinceTick } from '../operators/motion-since-tick.js';
export { withCounts, type CountedState } from '../operators/with-counts.js';
export { priorityMerge, type Layer } from '../operators/priority-merge.js';
export { shareInput } from '../operators/share-input.js';
export { threshold } from '../operators/threshold.js';
export type { FixedClaim } from './core/layers/claim-set.js';
export type { Claim } from './streams/watch-claims.js';

// Interactions
export { autoRepeat, type AutoRepeatOptions } from '../operators/auto-repeat.js';
export { cooldown } from '../operators/cooldown.js';
export { deriveAction } from '../operators/derive-action.js';
export { inTicks } from '../operators/in-ticks.js';
export { inputBuffer } from '../operators/input-buffer.js';
export { longPressProgress } from '../operators/long-press-progress.js';
export { longPress } from '../operators/long-press.js';
export { multiTap } from '../operators/multi-tap.js';
export { ofAction } from '../operators/of-action.js';
export { ofPhase } from '../operators/of-phase.js';
export { quickTap } from '../operators/quick-tap.js';
export { sequences, type SequenceOptions } from '../operators/sequences.js';
export { toggle } from '../operators/toggle.js';
export { whenAll } from '../operators/when-all.js';
export type { InteractionOperator } from './time/while-pressed.js';
export { Binders } from './core/frames/binders.js';
export type { Conditions } from './core/frames/conditions.js';
export type { Interaction } from './core/interactions/interaction.js';
export type { Sequence } from './core/interactions/sequence-matcher.js';

// Recording
export { playback, type PlaybackOptions } from '../operators/playback.js';
export { record } from '../operators/record.js';
export type {
  Bytes,
  Checksum,
  Listed,
  Recording,
  StreamedRecording,
  TapeSink,
  TimedEvent,
} from './core/events/recording.js';
export { memoryTape, type MemoryTape } from './tape/memory-tape.js';
export { decodeStem, type StemOptions } from './tape/stem-decode.js';
export { encodeStem } from './tape/stem-encode.js';
export type { Tape, TapeOptions } from './tape/tape.js';
export { Replay, type ReplayOptions } from './replay/replay.js';
export { keptState } from './core/support/kept-state.js';
export { gameMessages, withMessages, type GameMessages } from './controller/live/game-messages.js';
export { ReplayError, type Simulation } from './replay/simulation.js';
export { verifyReplay, type Verification } from './replay/verify-replay.js';
export { decodeRecording, openRecording, type OpenOptions } from './tape/decode-recording.js';
export { decodeJsonLines } from './tape/json-lines-decode.js';
export { encodeJsonLines } from './tape/json-lines-encode.js';
export { decodeStartup, encodeStartup } from './tape/startup.js';
export type { StreamingTapeOptions } from './tape/streaming-tape.js';
export type { TapeInfo } from './tape/tape-database.js';
export { decodeTape } from './tape/tape-decode.js';
export { encodeTape } from './tape/tape-encode.js';
export { TapeLibrary, type StoredTape, type TapeLibraryOptions } from './tape/tape-library.js';

// Settings
export { calibrationStore, loadCalibration, saveCalibration } from './settings/calibration-file.js';
export type { GameName, Store, StoreOptions, TextStorage } from './settings/store.js';
export {
  loadBindings,
  saveBindings,
  type LoadBindingsOptions,
  type LoadedBindings,
} from './settings/bindings-file.js';
export { bindingsStore, type BindingsStore } from './settings/bindings-store.js';
export {
  padSettings,
  type PadSettings,
  type PadSettingsOptions,
} from './controller/controls/pad-settings.js';

// Rebinding
export { captureBinding } from '../operators/capture-binding.js';
export type { Capture, CaptureOptions } from './core/rebinding/binding-catcher.js';
export { browserShortcuts, type BrowserShortcut } from './core/rebinding/browser-shortcuts.js';
export { findConflicts, type Conflict } from './core/rebinding/conflicts.js';
export {
  actionsOf,
  addBinding,
  clearBindings,
  removeBinding,
  resetBindings,
} from './core/rebinding/map-edits.js';
export { rebind, type RebindOptions } from './core/rebinding/rebind.js';

// Controls screens and prompts
export {
  applyOptions,
  type ActionOptions,
  type OptionsByAction,
} from './core/bindings/action-options.js';
export { promptOf, type Prompt, type PromptPart } from './core/controls/prompt.js';
export type { PadFamily } from './core/hardware/pad-model.js';
export type { ControlColumn, Direction } from './core/rebinding/binding-kind.js';
export { rebindSlot, slotConflicts, type RebindSlotOptions } from './core/rebinding/rebind-slot.js';
export { controlRows, type ControlRow, type Slot } from './core/rebinding/slots.js';
export { playerControls } from './controller/controls/player-controls.js';
export type {
  ControlsSnapshot,
  PlayerControls,
  PlayerControlsOptions,
  SaveStatus,
  SlotCaptureOptions,
  SlotConflict,
} from './controller/controls/controls-types.js';

// Players
export { activeDevice, type ActiveDeviceOptions } from '../operators/active-device.js';
export { assignPlayers } from '../operators/assign-players.js';
export { ofPlayer } from '../operators/of-player.js';
export { primaryGamepad } from '../operators/primary-gamepad.js';
export { selectedGamepad } from '../operators/selected-gamepad.js';
export type { ActiveDevice } from './core/players/activity.js';
export type { PadSelectionOptions } from './core/players/pad-selector.js';
export type {
  PlayerActionEvent,
  PlayersReader,
  PlayersState,
} from './core/players/players-frame.js';
export type { PlayerEvent } from './core/players/seating.js';
export type { PlayerOptions, SeatEvent } from './core/players/seats.js';
export { localPlayers } from './controller/players/local-players.js';
export type {
  LocalPlayer,
  PlayerConflict,
  PlayersController,
} from './controller/players/players-controller.js';

// The controller
export {
  controllerPipeline,
  type ControllerPipeline,
  type PlayersPipeline,
} from './controller/pipeline/controller-pipeline.js';
export type { Controller } from './controller/live/controller.js';
export { createController } from './controller/live/create-controller.js';
export type { ControllerOptions } from './controller/live/options.js';
export type { Knows, Spelt } from './core/support/typos.js';
export { unseenMotion } from './controller/live/unseen-motion.js';
export { pollTicks } from './controller/live/poll-ticks.js';
export type {
  InputState,
  Interactions,
  LocalPlayers,
  PipelineOptions,
  SpeltThreshold,
  StateActions,
  StateNames,
} from './controller/pipeline/options.js';
