import type { RawInput } from '../core/events/events.js';
import type { Checksum, Recording, TimedEvent } from '../core/events/recording.js';
import { headerOf, TapeRun, type Tape, type TapeOptions } from './tape.js';

export interface MemoryTape<T> extends Tape<T> {
  /** A copy of the run so far. It lasts until this moment, or until the stream ended. */
  recording(): Recording<T>;
}

/** A sink that keeps one run in memory. */
export function memoryTape<T = RawInput>(options: TapeOptions = {}): MemoryTape<T> {
  const header = headerOf('memoryTape', options);
  let { startup } = header;
  const run = new TapeRun();
  const events: TimedEvent<T>[] = [];
  const checksums: Checksum[] = [];
  return {
    get isUsed(): boolean {
      return run.isStarted;
    },
    start(elapsed, given): void {
      run.start(elapsed);
      startup = given ?? startup;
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
      startup: startup.slice(),
      duration: run.now(),
      events: events.slice(),
      ...(checksums.length > 0 && { checksums: checksums.slice() }),
    }),
  };
}
