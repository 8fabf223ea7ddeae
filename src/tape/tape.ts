import { check, checkCount } from '../core/support/check.js';
import type { Checksum, RecordingHeader, TapeSink } from '../core/events/recording.js';
import { HASH_VERSION } from '../core/checksums/hash-version.js';
import { hashWorld } from '../core/checksums/world-hash.js';
import { checkFps } from '../core/frames/tick-time.js';

export type TapeOptions = Partial<Omit<RecordingHeader, 'actions' | 'rules'>>;

/** A sink for one run that also keeps checksums. */
export interface Tape<T> extends TapeSink<T> {
  /**
   * Keeps a fingerprint of the game's state after `tick`, for `verifyReplay`. Add `keptState(state)` to
   * have a difference named. It throws, with the field's path, if the state holds what it cannot cover.
   */
  checksum(tick: number, state: unknown, kept?: string): void;
}

export function headerOf(place: string, { startup, fps, notes }: TapeOptions): RecordingHeader {
  const isBytes = startup === undefined || ArrayBuffer.isView(startup);
  check(isBytes, `${place}: startup`, 'bytes, as from encodeStartup', typeof startup);
  if (fps !== undefined) checkFps(place, fps);
  return {
    startup: new Uint8Array(startup ?? []),
    ...(fps !== undefined && { fps }),
    ...(notes && { notes: { ...notes } }),
  };
}

/** What every tape knows of its run. */
export class TapeRun {
  isEnded = false;
  private clock: (() => number) | undefined;
  private latest = 0;

  get isStarted(): boolean {
    return !!this.clock;
  }

  start(elapsed: () => number): void {
    if (this.clock) {
      throw new Error('A tape holds one run. Make a new one, or use shareInput() after record().');
    }
    this.clock = elapsed;
  }

  /** Notes a time, for a tape that is written to without `record`. */
  reach(time: number): void {
    this.latest = time;
  }

  now(): number {
    return this.clock && !this.isEnded ? this.clock() : this.latest;
  }

  end(duration: number): void {
    this.latest = duration;
    this.isEnded = true;
  }

  checksum(tick: number, state: unknown, kept: string | undefined): Checksum | undefined {
    checkCount('checksum: tick', tick, 0);
    return this.isEnded
      ? undefined
      : {
          time: this.now(),
          tick,
          hash: hashWorld(state),
          hashVersion: HASH_VERSION,
          ...(typeof kept === 'string' && { state: kept }),
        };
  }
}
