import type { Observable } from 'rxjs';
import type { InputMap, InputMapLike } from '../core/bindings/input-map.js';
import type { RawInput } from '../core/events/events.js';
import type { DeviceOptions } from '../devices/page-devices.js';
import type { Timing } from '../devices/true-timing.js';
import type { LoadBindingsOptions, LoadedBindings } from '../controls/settings/bindings-file.js';
import type { GameName } from '../core/support/game-name.js';
import type { Store } from '../controls/settings/store.js';
import type { GameClock } from '../time/game-clock.js';
import type { PipelineOptions } from '../engine/options.js';

export interface ControllerOptions<
  A extends string = string,
  Derived extends string = string,
  Maps = Record<string, InputMapLike>,
  Master extends string = string,
>
  extends PipelineOptions<A, Derived, Maps, Master>, DeviceOptions, GameName, LoadBindingsOptions {
  /**
   * Adds to, changes or replaces the input of the keyboard, the mouse and the pads. `used$` has what
   * the active states would receive, for which the built-in ones prevent the browser's defaults.
   */
  readonly devices?: (
    builtIn$: Observable<RawInput>,
    used$: Observable<InputMap>,
  ) => Observable<RawInput>;
  readonly clock?: GameClock;
  /** Pass `trueTiming()` to give input its own time. It then moves the clock, whatever `update` is told. */
  readonly timing?: Timing;
  /** The most that one `update` advances, in ms. Default: 100. */
  readonly maxStep?: number;
  /** Pass `padSettings()` to apply the player's saved layouts and calibration. It needs `game`. */
  readonly pads?: DeviceOptions['pads'] & {
    inherit?(owner: Pick<ControllerOptions, keyof GameName | 'onWarning'>): void;
  };
  /** Pass `bindingsStore` to keep the player's bindings in `localStorage`. It needs `game`. */
  readonly store?: (
    defaults: InputMap,
    options: { key: string } & GameName & LoadBindingsOptions,
  ) => Store<InputMap, LoadedBindings>;
  /** Hears of saved bindings that are out of date, unreadable or not saved. Default: `console.warn`. */
  readonly onWarning?: (message: string) => void;
}
