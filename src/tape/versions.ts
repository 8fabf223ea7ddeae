import { dependsOnRules, OLD_RULES } from '../core/events/old-rules.js';
import type { Entry, Summary } from './scan.js';

/** The version of tapes and of JSON Lines that is written, and the newest that is read. */
export const RECORDING_VERSION = 3;

/**
 * A file from before version 3 cannot say that it was played under the old defaults. This follows
 * one pass through a file, and adds `rules` if the file has input that those defaults decide.
 */
export class Migration {
  private needsOldRules = false;

  constructor(private readonly version: number) {}

  see(entry: Entry): void {
    if (this.version < 3 && 'event' in entry) this.needsOldRules ||= dependsOnRules(entry.event);
  }

  migrated(summary: Summary): Summary {
    return this.needsOldRules ? { ...summary, rules: OLD_RULES } : summary;
  }
}
