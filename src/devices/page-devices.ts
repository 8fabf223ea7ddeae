import type { Observable } from 'rxjs';
import type { InputMap } from '../core/bindings/input-map.js';
import type { RawInput } from '../core/events/events.js';
import type { Ignored } from './dom.js';
import { gamepads, type GamepadOptions } from './gamepads.js';
import { keyboard, type KeyboardOptions } from './keyboard.js';
import { mouse, type MouseOptions } from './mouse.js';

export interface DeviceOptions {
  /**
   * The game's element. The mouse works on it alone, and a canvas gives positions in its own pixels.
   * Keys are still heard wherever the focus is. Default: the window.
   */
  readonly element?: HTMLElement | SVGElement;
  /** The page's own interface, as a selector or a test: clicks and the wheel on it are its own. */
  readonly ignore?: Ignored;
  readonly keyboard?: KeyboardOptions;
  readonly mouse?: MouseOptions;
  readonly gamepads?: Omit<GamepadOptions, 'poll'>;
  /** Pass `padSettings()` to apply the player's saved layouts and calibration. */
  readonly pads?: { gamepads(options: GamepadOptions): Observable<RawInput> };
}

/** The keyboard, the mouse and the pads. Where there is no window they are silent. */
export function pageDevices(
  options: DeviceOptions,
  used$: Observable<InputMap>,
  poll?: Observable<unknown>,
): Observable<RawInput>[] {
  const { element: target, ignore } = options;
  const preventDefault = [used$];
  const size = target?.tagName === 'CANVAS' ? (target as HTMLCanvasElement) : undefined;
  if (!globalThis.window) return [];
  return [
    keyboard({ preventDefault, ...options.keyboard }),
    mouse({ preventDefault, target, size, ignore, ...options.mouse }),
    (options.pads ?? { gamepads }).gamepads({ ...options.gamepads, poll }),
  ];
}
