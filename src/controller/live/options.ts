import type { Observable } from 'rxjs';
import type { InputMap } from '../../core/bindings/input-map.js';
import type { RawInput } from '../../core/events/events.js';
import type { GamepadOptions } from '../../devices/gamepads.js';
import type { KeyboardOptions } from '../../devices/keyboard.js';
import type { MouseOptions } from '../../devices/mouse.js';
import type { LoadedBindings } from '../../settings/bindings-file.js';
import type { Store } from '../../settings/store.js';
import type { GameClock } from '../../time/game-clock.js';
import type { PipelineOptions } from '../pipeline/options.js';

export interface ControllerOptions<
  A extends string = string,
  Derived extends string = string,
  Maps = Record<string, InputMap>,
  Master extends string = string,
> extends PipelineOptions<A, Derived, Maps, Master> {
  /** By default the browser is kept from acting on whatever the active states bind. */
  readonly keyboard?: KeyboardOptions;
  readonly mouse?: MouseOptions;
  readonly gamepads?: Omit<GamepadOptions, 'poll'>;
  /** Adds to, changes or replaces the input of the keyboard, the mouse and the pads. */
  readonly devices?: (builtIn$: Observable<RawInput>) => Observable<RawInput>;
  readonly clock?: GameClock;
  /** The most that one `update` advances, in ms. Default: 100. */
  readonly maxStep?: number;
  /** Pass `bindingsStore` to keep the player's bindings in `localStorage`. */
  readonly store?: (
    defaults: InputMap,
    options: { key: string },
  ) => Store<InputMap, LoadedBindings>;
  /** Hears of saved bindings that are out of date, unreadable or not saved. Default: `console.warn`. */
  readonly onWarning?: (message: string) => void;
}
