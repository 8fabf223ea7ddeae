import type { ReplayReport } from '../../page/replay/report.js';

/** The name of the `Driver` in the page's `globalThis`, as a registered symbol. */
export const DRIVER = 'marblepad.driver';

export type DriverSettings =
  | { /** The binding that gets the tape as it grows. */ readonly binding: string }
  | { readonly tapeHex: string; readonly frame?: number; readonly patience: number };

export interface Piece {
  /** Tells one load of the page from the next. */
  readonly run: string;
  readonly hex: string;
  readonly hasPresses: boolean;
}

export interface ReplayStatus {
  readonly frame: number;
  readonly progress: number;
  readonly report?: ReplayReport;
}

/** What `marblepad/playwright` calls in the page. */
export interface Driver {
  /** The run so far as a whole tape, in hexadecimal. */
  snapshot(): Promise<{ run: string; hex: string }>;
  /** The text of a script, if it matches. */
  scriptMatching(url: string, pattern: string): Promise<string | undefined>;
  /** Resolves at the replay's end, or after a moment. */
  status(): Promise<ReplayStatus>;
}
