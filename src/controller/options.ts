import type { HostOptions } from '../controls/host-options.js';
import type { InputMapLike } from '../core/bindings/input-map.js';
import type { Timing } from '../devices/true-timing.js';
import type { PipelineOptions } from '../engine/options.js';
import type { GameClock } from '../time/game-clock.js';

export interface ControllerOptions<
  A extends string = string,
  Derived extends string = string,
  Maps = Record<string, InputMapLike>,
  Master extends string = string,
>
  extends PipelineOptions<A, Derived, Maps, Master>, HostOptions {
  readonly clock?: GameClock;
  /** Pass `trueTiming()` to give input its own time. It then moves the clock, whatever `update` is told. */
  readonly timing?: Timing;
  /** The most that one `update` advances, in ms. Default: 100. */
  readonly maxStep?: number;
}
