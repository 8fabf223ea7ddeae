/**
 * The testing kit, for any test runner.
 * @module marblepad/marbles
 */

export type { SimulationOrPipeline } from '../src/game/game.js';
export type { DiagramSource } from './diagram-source.js';
export type { CompareOptions } from './diagram/compare.js';
export { explore } from './explore/explore.js';
export type { Exploration, ExploreOptions, Finding } from './explore/types.js';
export { marbleKit, type MarbleKit } from './marble-kit.js';
export { marbleTest, type MarbleHelpers } from './marble-test.js';
export { parseDiagram } from './parse-diagram.js';
export { printDiagram } from './print-diagram.js';
export { VirtualDevices, type VirtualDeviceOptions } from './virtual-devices.js';
export { printTest, type PrintTestOptions } from './print-test.js';
export { assertDeterministic } from './assert-deterministic.js';
export type { BindingsOptions } from './bindings/with-bindings.js';
export type { WorldChecks } from './callbacks.js';
export {
  runReplay,
  type Replayable,
  type ReplayOutcome,
  type RunReplayOptions,
} from './run-replay.js';
export { shrink, type ShrinkOptions, type ShrinkProgress } from './shrink.js';
