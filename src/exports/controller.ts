/**
 * The pipeline, ready made.
 * @module controller
 */

export {
  controllerPipeline,
  type ControllerPipeline,
  type PlayersPipeline,
} from '../engine/controller-pipeline.js';
export type { Controller } from '../controller/controller.js';
export { createController } from '../controller/create-controller.js';
export type { ControllerOptions } from '../controller/options.js';
export { unseenMotion } from '../controller/unseen-motion.js';
export { pollTicks } from '../controller/poll-ticks.js';
export type {
  InputState,
  Interactions,
  LocalPlayers,
  PipelineOptions,
  StateActions,
  StateName,
  StateNames,
  WithState,
} from '../engine/options.js';
