// What the command `explore` and its worker threads tell each other.

import type { BindingsOptions } from '../../../marbles/bindings/with-bindings.js';
import type { Place } from '../../../marbles/explore/place.js';
import type { Way } from '../../../marbles/explore/search.js';
import type { Finding } from '../../../marbles/explore/types.js';
import type { PrintTestOptions } from '../../../marbles/print-test.js';
import type { RawInput } from '../../core/events/events.js';
import type { Recording } from '../../core/events/recording.js';

export interface LaneSetup extends BindingsOptions {
  readonly gamePath: string;
  readonly from: readonly { readonly path: string; readonly recording: Recording<RawInput> }[];
  readonly seed: string;
  readonly maxSteps: number;
  readonly maxTicks: number | undefined;
  readonly keepGoing: boolean;
  /** Its one number becomes 1 when the search is to stop. A busy thread would not see a message. */
  readonly stop: Int32Array;
}

/** A way to a place that one lane has found, for the others. */
export interface Offer extends Way {
  readonly key: string;
}

export type ToLane =
  | {
      readonly type: 'round';
      /** The lane's steps in all, by the end of the round. */
      readonly steps: number;
      readonly offers: readonly Offer[];
      /** The keys of every lane's findings so far. */
      readonly known: readonly string[];
    }
  | { readonly type: 'finish' };

/** A place, with the tick at which it can be reached. */
export type Reached = readonly [place: Place, tick: number];

/** A finding, with its error as text. */
export interface Found extends Omit<Finding, 'error'> {
  readonly key: string;
  readonly isShrunk: boolean;
  /** What was thrown, and where. */
  readonly details: readonly string[];
  /** The places along it. */
  readonly route: readonly Place[];
}

export interface Survey {
  readonly steps: number;
  /** The places that are new or nearer since the last survey. Those of an older `generation` are void. */
  readonly reached: readonly Reached[];
  readonly generation: number;
  /** Whether the search chose the coordinates itself. */
  readonly isGuessed: boolean;
  /** What the coordinates are, if that is known. */
  readonly names: readonly string[] | undefined;
}

export type FromLane =
  | {
      readonly type: 'ready';
      readonly source: PrintTestOptions;
      readonly exports: readonly string[];
      /** The controller's states that the search has no way to enter. */
      readonly unentered: readonly string[];
    }
  | ({ readonly type: 'progress' } & Survey)
  | { readonly type: 'found'; readonly found: Found }
  | { readonly type: 'rested'; readonly isOver: boolean; readonly offers: readonly Offer[] }
  /** `frontier` leads to the places that are furthest out, so that a later search can go on from them. */
  | { readonly type: 'finished'; readonly frontier: readonly Recording<RawInput>[] }
  | { readonly type: 'failed'; readonly message: string };
