/**
 * The clock, and the operators from raw input to a tick's state.
 * @module pipeline
 */

// Time
export { driveClock, type DriveOptions } from '../time/drive-clock.js';
export { GameClock } from '../time/game-clock.js';
export { ticks } from '../time/ticks.js';

// The pipeline
export { actionState } from '../../operators/action-state.js';
export { bindControls } from '../../operators/bind-controls.js';
export { bind, type BindOptions } from '../../operators/bind.js';
export { held } from '../../operators/held.js';
export { motionSinceTick } from '../../operators/motion-since-tick.js';
export {
  withCounts,
  type CountedPlayersState,
  type CountedState,
} from '../../operators/with-counts.js';
export { priorityMerge, type Layer } from '../../operators/priority-merge.js';
export { shareInput } from '../../operators/share-input.js';
export { tapedValue, type TapedValue } from '../../operators/taped-value.js';
export { threshold } from '../../operators/threshold.js';
export type { FixedClaim } from '../core/layers/claim-set.js';
export type { Claim } from '../streams/watch-claims.js';
