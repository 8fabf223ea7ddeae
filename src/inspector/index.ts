/**
 * The debugging overlay.
 * @module marblepad/inspector
 */

export { inspectController } from './inspect-controller.js';
export { inspectInput, type InspectedLayer, type InspectInputOptions } from './inspect-input.js';
export type { InspectorOptions } from './inspector.js';
