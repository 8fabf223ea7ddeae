import type { Observable } from 'rxjs';
import type { InputMap } from '../core/bindings/input-map.js';
import type { RawInput } from '../core/events/events.js';
import type { GameName } from '../core/support/game-name.js';
import { pageDevices, type DeviceOptions } from '../devices/page-devices.js';
import type { GameClock } from '../time/game-clock.js';
import type { PadSettings } from './pad-settings.js';
import type { LoadBindingsOptions, LoadedBindings } from './settings/bindings-file.js';
import type { Store } from './settings/store.js';

/** The devices and the saved settings of a controller or a `pipeHost`. */
export interface HostOptions extends DeviceOptions, GameName, LoadBindingsOptions {
  /**
   * Adds to, changes or replaces the input of the keyboard, the mouse and the pads. `used$` has what
   * the active states would receive, for which the built-in ones prevent the browser's defaults.
   */
  readonly devices?: (
    builtIn$: Observable<RawInput>,
    used$: Observable<InputMap>,
  ) => Observable<RawInput>;
  /** Pass `padSettings()` to apply the player's saved layouts and calibration. It needs `game`. */
  readonly pads?: DeviceOptions['pads'] & Partial<Pick<PadSettings, 'inherit'>>;
  /** Pass `bindingsStore` to keep the player's bindings in `localStorage`. It needs `game`. */
  readonly store?: (
    defaults: InputMap,
    options: { key: string } & GameName & LoadBindingsOptions,
  ) => Store<InputMap, LoadedBindings>;
  /** Gets warnings of saved bindings that are out of date, unreadable or not saved. Default: `console.warn`. */
  readonly onWarning?: (message: string) => void;
}

/** The sources of input that the options ask for. Pads are polled as the clock advances. */
export function hostDevices(
  options: HostOptions,
  used$: Observable<InputMap>,
  clock: GameClock,
): Observable<RawInput>[] {
  const { devices } = options;
  return pageDevices(options, used$, devices && ((all$) => devices(all$, used$)), clock.advancing$);
}
