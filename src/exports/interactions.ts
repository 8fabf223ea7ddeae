/**
 * Long presses, taps, repeats and combos.
 * @module interactions
 */

export { autoRepeat, type AutoRepeatOptions } from '../../operators/auto-repeat.js';
export { cooldown } from '../../operators/cooldown.js';
export { deriveAction } from '../../operators/derive-action.js';
export { inTicks } from '../../operators/in-ticks.js';
export { inputBuffer } from '../../operators/input-buffer.js';
export { longPressProgress } from '../../operators/long-press-progress.js';
export { longPress } from '../../operators/long-press.js';
export { multiTap } from '../../operators/multi-tap.js';
export { ofAction } from '../../operators/of-action.js';
export { ofPhase } from '../../operators/of-phase.js';
export { quickTap } from '../../operators/quick-tap.js';
export { sequences, type SequenceOptions } from '../../operators/sequences.js';
export { toggle, type ToggleOptions } from '../../operators/toggle.js';
export { whenAll } from '../../operators/when-all.js';
export type { InteractionOperator } from '../time/while-pressed.js';
export { Binders } from '../core/frames/binders.js';
export type { Conditions } from '../core/frames/conditions.js';
export type { Interaction } from '../core/interactions/interaction.js';
export { motionInputs, type MotionInputs } from '../core/interactions/motion-inputs.js';
export type {
  Charge,
  Facing,
  MotionHistory,
  Sequence,
} from '../core/interactions/sequence-matcher.js';
