export type { DiagramSource } from './diagram-source.js';
export type { CompareOptions } from './diagram/compare.js';
export { marbleKit, type MarbleKit } from './marble-kit.js';
export { marbleTest, type MarbleHelpers } from './marble-test.js';
export { parseDiagram } from './parse-diagram.js';
export { printDiagram } from './print-diagram.js';
export { VirtualDevices, type VirtualDeviceOptions } from './virtual-devices.js';
