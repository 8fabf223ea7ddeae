/**
 * Makes an existing game replayable. The functions named after `Math`'s give the same bits in every
 * engine and every release, within three units in the last place of the true value.
 *
 * @module marblepad/determinism
 */
export { seededRandom, type SeededRandom } from '../core/support/seeded-random.js';
export { checkDeterminism } from './check-determinism.js';
export {
  deterministic,
  importDeterministic,
  type DeterministicOptions,
  type Steppable,
} from './deterministic.js';
export { cbrt, exp, expm1, hypot, log, log10, log1p, log2, pow } from './math/exponential.js';
export { acosh, asinh, atanh, cosh, sinh, tanh } from './math/hyperbolic.js';
export { acos, asin, atan, atan2, cos, sin, tan } from './math/trigonometry.js';
export { unseeded } from './scope.js';
export {
  advanceTimers,
  cancelTimer,
  createTimers,
  repeatTimer,
  setTimer,
  type PendingTimer,
  type Timers,
} from './timers.js';
