import type { InputMapLike } from '../../src/core/bindings/input-map.js';
import type { RawInput } from '../../src/core/events/events.js';
import type { Recording, TimedEvent } from '../../src/core/events/recording.js';
import type { Simulation } from '../../src/game/game.js';
import type { BindingsOptions } from '../bindings/with-bindings.js';
import type { WorldChecks } from '../callbacks.js';
import type { Replayable } from '../run-replay.js';

/** An option that is left out is the game's field of that name, if it has one. `bindings` and `renamed` apply to the tapes of `from`. */
export interface ExploreOptions<World> extends WorldChecks<World>, BindingsOptions {
  /**
   * What counts as somewhere new: a short list or an object of coarse values, such as `[x >> 3, y >> 3, hasKey]`.
   * Without it, the search picks fields of the world by how they change.
   */
  readonly place?: (world: World) => unknown;
  /** The map of a plain pipe, or a list of maps. A `controllerPipeline` tells its own. */
  readonly map?: InputMapLike | readonly InputMapLike[];
  /** Tapes to start from. The search plays them, and then both varies them and leaves them. */
  readonly from?: readonly Replayable<RawInput>[];
  /** What `start` gets. Default: that of each tape of `from`, or else none. */
  readonly startup?: Uint8Array;
  /** Default: 1. */
  readonly seed?: number | string;
  /** The most calls of `step`, without those that confirm and shrink a finding. Default: 4 million. */
  readonly maxSteps?: number;
  /** The longest run that is tried, in ticks. Default: a million. */
  readonly maxTicks?: number;
  /** Goes on after a finding, for each different crash. Default: false. */
  readonly keepGoing?: boolean;
  /** How many pads may be plugged in. Default: 1, or with players a controller's `maxPlayers`, and 2 in a pipe. */
  readonly pads?: number;
  /** Where a pointer may be. Default: 1280 by 720. */
  readonly pointerSize?: { readonly width: number; readonly height: number };
  /** The most places that are remembered. Past it, some are forgotten. Default: 50,000. */
  readonly maxPlaces?: number;
  /** The most copies of the world. Default: as many as fit in about 64 MB, or 256 if the game has `free`. */
  readonly maxCopies?: number;
  /** Stops the search, which then gives what it has found. */
  readonly signal?: { readonly aborted: boolean };
  /** Called about ten times a second. */
  readonly onProgress?: (progress: Exploration) => void;
}

export interface Finding {
  /** The game got to its `goal`, threw, or broke `always`. */
  readonly kind: 'goal' | 'crash' | 'broken';
  readonly tick: number;
  /** Raw input that leads there from the start, and ends there. A goal's has checksums. */
  readonly recording: Recording<RawInput>;
  /** What the game, or `always`, threw. */
  readonly error?: unknown;
}

export interface Exploration {
  readonly findings: readonly Finding[];
  /** The search's steps, without those that confirm and shrink. */
  readonly steps: number;
  /** How many places it knows. */
  readonly places: number;
}

export type Timed = TimedEvent<RawInput>;

export type Explored<World> = Simulation<RawInput, unknown, World>;

/** What a run came to, before it has a tape. */
export type Outcome = Omit<Finding, 'recording'>;
