import type { Observable, OperatorFunction, SchedulerLike } from 'rxjs';
import type { FixedClaim } from '../../core/layers/claim-set.js';
import type { ActionEvent, RawInput } from '../../core/events/events.js';
import type { InputMap } from '../../core/bindings/input-map.js';
import type { ThresholdOptions } from '../../core/bindings/press-points.js';
import type { GamepadOptions } from '../../devices/gamepads.js';
import type { KeyboardOptions } from '../../devices/keyboard.js';
import type { MouseOptions } from '../../devices/mouse.js';
import type { LoadedBindings } from '../../settings/bindings-file.js';
import type { Store } from '../../settings/store.js';
import type { GameClock } from '../../time/game-clock.js';

/** Adds interactions to a state's actions, such as `deriveAction` and `sequences`. */
export type Interactions<In extends string = string, Out extends string = string> = (
  scheduler: SchedulerLike,
) => OperatorFunction<ActionEvent<In>, ActionEvent<Out>>;

/** A layer of a controller, entered and left by name. */
export interface InputState<A extends string = string, Derived extends string = string> {
  readonly map: InputMap<A>;
  /** Default: 1, above the state `'game'`, which has 0. */
  readonly priority?: number;
  /** What it takes from those below, besides its own map. Default: everything. */
  readonly claims?: readonly FixedClaim[];
  /** A button that is down when the state gains it presses at once. */
  readonly resume?: boolean;
  readonly through?: Interactions<NoInfer<A>, Derived>;
}

/** The action names of several states' maps. */
export type StateActions<Maps> = { [Name in keyof Maps]: keyof Maps[Name] & string }[keyof Maps];

type StateOf<Map, A extends string, Derived extends string> = Omit<
  InputState,
  'map' | 'through'
> & {
  readonly map: Map;
  readonly through?: Interactions<A, Derived>;
};

/** Named states. The first half infers their maps, and the second what their interactions add. */
type States<Maps, Derived extends string, A extends string = NoInfer<StateActions<Maps>>> = {
  readonly [Name in keyof Maps]: StateOf<Maps[Name], A, Derived>;
} & { readonly [name: string]: StateOf<InputMap, A, Derived> };

/** What decides a controller's output, and so must be the same in a replay. */
export interface PipelineOptions<
  A extends string = string,
  Derived extends string = string,
  Maps = Record<string, InputMap>,
  Master extends string = string,
> {
  /** Ticks a second (default: 60), or `'variable'` for one tick at each `update`. */
  readonly fps?: number | 'variable';
  /** More states, inactive at first. The controller's own map is the state `'game'`. */
  readonly states?: States<Maps, Derived>;
  /** The map of the state `'master'`, which is always active, above all, and live during playback. */
  readonly master?: InputMap<Master>;
  /** Interactions for the state `'game'`. */
  readonly through?: Interactions<A, Derived>;
  readonly threshold?: ThresholdOptions;
}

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

export const GAME = 'game';
export const MASTER = 'master';

export function initialStates(
  map: InputMap,
  { states, master = {}, through }: PipelineOptions,
): Map<string, InputState> {
  for (const name of [GAME, MASTER]) {
    if (states && Object.hasOwn(states, name))
      throw new RangeError(`The state "${name}" is built in. Choose another name.`);
  }
  return new Map<string, InputState>([
    [MASTER, { map: master, priority: Number.MAX_SAFE_INTEGER, claims: [] }],
    [GAME, { map, priority: 0, through }],
    ...Object.entries(states ?? {}),
  ]);
}
