import { PAGE_NOTE } from '../core/events/page-tapes.js';
import type { RecordingHeader } from '../core/events/recording.js';

export const PAGE_VERSION = 1;

/** What a page's checksums are of: what it draws, or what `checksumOf` returns. */
export type Compared = 'drawing' | 'state';

/** The startup data of a page's tape, as JSON. */
export interface PageStartup {
  readonly seed: string;
  /** `performance.timeOrigin`. */
  readonly epoch: number;
  /** `performance.now()` at the tape's time 0. */
  readonly uptime: number;
  readonly width: number;
  readonly height: number;
  readonly hasTouch: boolean;
  readonly timeZone: string;
  readonly compared: Compared;
}

export const pageHeader = (startup: PageStartup): RecordingHeader => ({
  startup: new TextEncoder().encode(JSON.stringify(startup)),
  notes: { [PAGE_NOTE]: String(PAGE_VERSION) },
});

/** The startup data of a run that begins now. Call it before the stand-ins are in place. */
export function startupNow(compared: Compared): PageStartup {
  const uptime = Math.ceil(performance.now());
  return {
    seed: crypto.getRandomValues(new Uint32Array(4)).join('-'),
    epoch: Date.now() - uptime,
    uptime,
    width: innerWidth,
    height: innerHeight,
    hasTouch: 'ontouchstart' in window,
    timeZone: Intl.DateTimeFormat().resolvedOptions().timeZone,
    compared,
  };
}
