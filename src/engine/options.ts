import type { Observable, OperatorFunction, SchedulerLike } from 'rxjs';
import type { InputMap, InputMapLike } from '../core/bindings/input-map.js';
import type { ThresholdOptions } from '../core/bindings/press-points.js';
import type { ActionEvent } from '../core/events/events.js';
import type { StateRouting } from '../core/layers/input-states.js';

/**
 * Adds interactions to a state's actions, such as `deriveAction` and `sequences`. `tick$` emits just
 * before each tick, for `inTicks` and `held`. The scheduler rounds delays to whole milliseconds.
 */
export type Interactions<In extends string = string, Out extends string = string> = (
  scheduler: SchedulerLike,
  tick$: Observable<unknown>,
) => OperatorFunction<ActionEvent<In>, ActionEvent<Out>>;

/** A layer of a controller, entered and left by name. */
export interface InputState<
  A extends string = string,
  Derived extends string = string,
> extends StateRouting<A> {
  readonly through?: Interactions<NoInfer<A>, Derived>;
}

/** An input state whose map has been checked, and has its bindings in lists. */
export interface CheckedState extends InputState {
  readonly map: InputMap;
}

/** The action names of several states' maps. */
export type StateActions<Maps> = { [Name in keyof Maps]: keyof Maps[Name] & string }[keyof Maps];

/** The names of a controller's states, each with the names of its map's actions. */
export type StateNames<A, Maps, Master> = { game: A; master: Master } & {
  [Name in keyof Maps]: keyof Maps[Name] & string;
};

/** A state's name. Where a type leaves `States` out, any name will do. */
export type StateName<States> = unknown extends States ? string : keyof States & string;

/** `States` after `addState`. */
export type WithState<States, Name extends string, Own> = unknown extends States
  ? unknown
  : States & Record<Name, Own>;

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
} & { readonly [name: string]: StateOf<InputMapLike, A, Derived> };

/** Made by `localPlayers`. It also carries the code for several players, so that other games need not. */
export interface LocalPlayers {
  readonly maxPlayers: number;
}

/** What decides a controller's output, and so must be the same in a replay. */
export interface PipelineOptions<
  A extends string = string,
  Derived extends string = string,
  Maps = Record<string, InputMapLike>,
  Master extends string = string,
> {
  /** Ticks a second (default: 60), or `'variable'` for one tick at each `update`. */
  readonly fps?: number | 'variable';
  /** More states, inactive at first. The controller's own map is the state `'game'`. */
  readonly states?: States<Maps, Derived>;
  /** The map of the state `'master'`, which is always active, above all, and live during playback. */
  readonly master?: InputMapLike<Master>;
  /** Interactions for the state `'game'`. */
  readonly through?: Interactions<A, Derived>;
  /** The `resume` of the state `'game'`: what carries over when a state above it is left. */
  readonly resume?: InputState['resume'];
  readonly threshold?: ThresholdOptions<NoInfer<A | Master | StateActions<Maps>>>;
  /** Pass `localPlayers()` for several players on one machine. */
  readonly players?: LocalPlayers;
}
