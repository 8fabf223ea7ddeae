/**
 * Records a whole page, for a game that asks its players for the tape of a crash.
 *
 * @module marblepad/page
 */
export type { PageTapeContents } from './contents.js';
export {
  pageTapeContents,
  startPageRecorder,
  type PageRecorder,
  type PageRecorderOptions,
} from './page-recorder.js';
