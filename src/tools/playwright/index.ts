/**
 * Records and replays a whole page in Playwright, whatever it was built with.
 *
 * @module marblepad/playwright
 */
export { recordPage, type PageRecording, type RecordPageOptions } from './record-page.js';
export { replayPage, type PageVerdict, type ReplayPageOptions } from './replay-page.js';
export { shrinkPage, type ShrinkPageOptions } from './shrink-page.js';
export type { PageTapeSource } from './tape-source.js';
export {
  virtualPad,
  type PadAxis,
  type VirtualPad,
  type VirtualPadOptions,
} from './virtual-pad.js';
