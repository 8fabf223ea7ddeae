/**
 * The pipeline, ready made.
 * @module controller
 */

export {
  controllerPipeline,
  type ControllerPipeline,
  type PlayersPipeline,
} from '../controller/pipeline/controller-pipeline.js';
export type { Controller } from '../controller/live/controller.js';
export { createController } from '../controller/live/create-controller.js';
export type { ControllerOptions } from '../controller/live/options.js';
export type { Knows, Spelt } from '../core/support/typos.js';
export { unseenMotion } from '../controller/live/unseen-motion.js';
export { pollTicks } from '../controller/live/poll-ticks.js';
export type {
  InputState,
  Interactions,
  LocalPlayers,
  PipelineOptions,
  SpeltThreshold,
  StateActions,
  StateNames,
} from '../controller/pipeline/options.js';
