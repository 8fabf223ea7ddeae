import { OLD_RULES } from '../core/events/old-rules.js';
import type { RecordingHeader } from '../core/events/recording.js';

/** The version of tapes and of JSON Lines that is written, and the newest that is read. */
export const RECORDING_VERSION = 3;

/** A file from before version 3 cannot say that it was played under the old defaults, so this adds `rules`. */
export const migratedHeader = (header: RecordingHeader, version: number): RecordingHeader =>
  version < 3 ? { ...header, rules: OLD_RULES } : header;
