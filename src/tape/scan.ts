import type { AnyEvent } from '../core/events/events.js';
import type {
  Checksum,
  Listed,
  Recording,
  StreamedRecording,
  TimedEvent,
} from '../core/events/recording.js';

// One pass through a file, and the two kinds of recording that are made from passes.

export type Entry = TimedEvent<AnyEvent> | Checksum;

/** What a file says besides its events and checksums. */
export type Summary = Omit<Recording<AnyEvent>, 'events' | 'checksums'>;

export interface ScanListener {
  /** Called periodically with the share of the file that has been read. */
  readonly onProgress?: (share: number) => void;
  /** Called with a description of each part of the file that the recording does not hold. */
  readonly onSkip?: (part: string) => void;
}

/** Yields a file's events and checksums in order. */
export type Scan = (listener: ScanListener) => Generator<Entry, Summary>;

/** How many records or lines pass between two reports of progress. */
export const PROGRESS_EVERY = 16_384;

function runThrough(entries: Generator<Entry, Summary>, visit: (entry: Entry) => unknown): Summary {
  for (;;) {
    const next = entries.next();
    if (next.done) return next.value;
    visit(next.value);
  }
}

export function collected(scan: Scan): Recording<AnyEvent> {
  const [events, checksums] = [[] as TimedEvent<AnyEvent>[], [] as Checksum[]];
  const summary = runThrough(scan({}), (entry) =>
    'event' in entry ? events.push(entry) : checksums.push(entry),
  );
  return { ...summary, events, ...(checksums.length > 0 && { checksums }) };
}

/** Checks the whole file and keeps nothing, so that no later pass can fail. */
export function streamed(
  scan: Scan,
  { onProgress, onSkip }: ScanListener = {},
): StreamedRecording<AnyEvent> {
  const counts = { event: 0, hash: 0 };
  const summary = runThrough(
    scan({ onProgress, onSkip }),
    (entry) => counts['event' in entry ? 'event' : 'hash']++,
  );
  const listOf = <T>(field: keyof typeof counts): Listed<T> => ({
    length: counts[field],
    *[Symbol.iterator](): Generator<T> {
      for (const entry of scan(field === 'event' ? { onProgress } : {}))
        if (field in entry) yield entry as T;
    },
  });
  return {
    ...summary,
    events: listOf('event'),
    ...(counts.hash > 0 && { checksums: listOf<Checksum>('hash') }),
  };
}
