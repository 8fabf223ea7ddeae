import type { Compared } from '../page-header.js';
import type { ComparisonResult } from './comparison.js';
import type { LoadTroubles } from './load-turns.js';

export interface ThrownInPage {
  readonly message: string;
  readonly stack?: string;
  readonly frame: number;
}

/** All that a replay found, as JSON, so that it can leave the page. */
export interface ReplayReport extends ComparisonResult {
  readonly frames: number;
  readonly tapedFrames: number;
  /** How many checksums the replay made. */
  readonly checks: number;
  /** The tape was cut short, or does not end with a checksum. */
  readonly isUnfinished: boolean;
  readonly tapeCompares: Compared;
  readonly replayCompares: Compared;
  readonly error?: ThrownInPage;
  readonly uncovered: readonly string[];
  readonly loads: LoadTroubles;
  /** The taped input that the page would not get now, each with the reason. */
  readonly lostInput: readonly string[];
  /** Why the checksums say nothing of the game. */
  readonly blindness?: string;
  readonly hasNewNaN: boolean;
  /** How this browser's settings differ from those that the tape was made with. */
  readonly settings: readonly string[];
}
