import type { RawInput } from '../core/events/events.js';
import type { Checksum, Recording, TimedEvent } from '../core/events/recording.js';
import { headerOf, TapeRun, type Tape, type TapeOptions } from './tape.js';

export interface MemoryTape<T> extends Tape<T> {
  /** A copy of the run so far. It lasts until this moment, or until the stream ended. */
  recording(): Recording<T>;
}

/** A sink that keeps one run in memory. */
export function memoryTape<T = RawInput>(options: TapeOptions = {}): MemoryTape<T> {
  let header = headerOf('memoryTape', options);
  const run = new TapeRun();
  const events: TimedEvent<T>[] = [];
  const checksums: Checksum[] = [];
  return {
    get isUsed(): boolean {
      return run.isStarted;
    },
    start(elapsed, startup = header.startup): void {
      run.start(elapsed);
      header = { ...header, startup };
    },
    write(time, event): void {
      run.reach(time);
      events.push({ time, event });
    },
    end: (duration) => run.end(duration),
    checksum(tick, state, kept): void {
      const checksum = run.checksum(tick, state, kept);
      if (checksum) checksums.push(checksum);
    },
    recording: () => ({
      ...header,
      startup: header.startup.slice(),
      duration: run.now(),
      events: events.slice(),
      ...(checksums.length > 0 && { checksums: checksums.slice() }),
    }),
  };
}
