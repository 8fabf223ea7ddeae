import { merge, NEVER, Observable, Subject, takeUntil } from 'rxjs';
import type { InputMap } from '../core/bindings/input-map.js';
import type { RawInput } from '../core/events/events.js';
import { checkNotNamed } from '../core/support/check.js';
import type { Ignored } from './dom.js';
import { gamepads, type GamepadOptions } from './gamepads.js';
import { keyboardForElement, type KeyboardOptions } from './keyboard.js';
import { mouse, type MouseOptions } from './mouse.js';
import { boundTouches, subscribesToTouches } from './touches.js';

export interface DeviceOptions {
  /**
   * The game's element. The mouse and fingers work on it alone, and a canvas gives positions in its
   * own pixels. Keys are still heard wherever the focus is. Default: the window.
   */
  readonly element?: HTMLElement | SVGElement;
  /** Panels that keep clicks, touches and the wheel as the page's controls do: a selector or a test. */
  readonly ignore?: Ignored;
  readonly keyboard?: KeyboardOptions;
  readonly mouse?: MouseOptions;
  readonly gamepads?: Omit<GamepadOptions, 'poll'>;
  /** Pass `padSettings()` to apply the player's saved layouts and calibration. */
  readonly pads?: { gamepads(options: GamepadOptions): Observable<RawInput> };
}

/**
 * The keyboard, the mouse, the pads and, while `used$` binds one, fingers; or what `change` returns for
 * them. Where there is no window they are silent.
 */
export function pageDevices(
  options: DeviceOptions,
  used$: Observable<InputMap>,
  change?: (builtIn$: Observable<RawInput>) => Observable<RawInput>,
  poll?: Observable<unknown>,
): Observable<RawInput>[] {
  checkNotNamed('A game with built-in devices', options, 'target', 'element');
  const { element: target, ignore } = options;
  const preventDefault = [used$];
  const size = target?.tagName === 'CANVAS' ? (target as HTMLCanvasElement) : undefined;
  const pointer = { preventDefault, target, size, ignore, ...options.mouse };
  const replaced$ = new Subject<void>();
  const builtIn = globalThis.window
    ? [
        keyboardForElement(target, { preventDefault, ...options.keyboard }),
        mouse(pointer),
        boundTouches(used$, pointer).pipe(takeUntil(replaced$)),
        (options.pads ?? { gamepads }).gamepads({ ...options.gamepads, poll }),
      ]
    : [];
  if (!change) return builtIn;
  const changed$ = change(merge(NEVER, ...builtIn));
  return [
    new Observable((subscriber) => {
      // A game's own `touches` replaces the built-in one, or each finger would count twice.
      if (subscribesToTouches(() => changed$.subscribe(subscriber))) replaced$.next();
    }),
  ];
}
