/**
 * Sources of input, pad layouts and calibration.
 * @module devices
 */

export { calibrate } from '../../operators/calibrate.js';
export { fromSdl } from '../../operators/from-sdl.js';
export { measurePads, type CalibrationStep } from '../../operators/measure-pads.js';
export {
  learnPadLayout,
  type LayoutStep,
  type LearnLayoutOptions,
} from '../../operators/learn-pad-layout.js';
export type { LayoutControl } from '../core/hardware/layout-survey.js';
export type { NodeSdlEvent } from '../core/hardware/node-sdl.js';
export { sdlEvents } from '../devices/sdl.js';
export { sdlQuit } from '../../operators/sdl-quit.js';
export type { AxisRange, Calibration } from '../core/hardware/calibration.js';
export type { SdlEvent } from '../core/hardware/sdl-events.js';
export { gamepads, type GamepadOptions } from '../devices/gamepads.js';
export { keyboard, type KeyboardOptions } from '../devices/keyboard.js';
export { mouse, type MouseOptions } from '../devices/mouse.js';
export { padLayout, type PadLayout, type PadLayoutSpec } from '../core/hardware/pad-layout.js';
export { keyboardLayout, pageQuit } from '../devices/page.js';
export { pointerLock, type PointerLockOptions } from '../devices/pointer-lock.js';
export type { PointerOptions } from '../devices/pointer-position.js';
export { rumble, type RumbleEffect } from '../devices/rumble.js';
export type { Ignored, InputTarget } from '../devices/dom.js';
export { mouseLook, type MouseLookOptions } from '../devices/mouse-look.js';
export type { DeviceOptions } from '../devices/page-devices.js';
export { trueTiming, type Timing, type TrueTimingOptions } from '../devices/true-timing.js';
export {
  forwardedInput,
  forwardInput,
  type ForwardedOptions,
  type ForwardOptions,
} from '../devices/worker.js';
export { touchButton, touchButtons, touchStick, type TouchStickOptions } from '../devices/touch.js';
export { touches } from '../devices/touches.js';
