/** Bytes that can go straight into a `Blob` or a file. */
export type Bytes = Uint8Array<ArrayBuffer>;

export interface TimedEvent<T> {
  /** Whole milliseconds since the recording began. */
  readonly time: number;
  readonly event: T;
}

/** A fingerprint of the game's state after one tick. */
export interface Checksum {
  readonly time: number;
  readonly tick: number;
  readonly hash: number;
  /** Which hash function made it. Absent in checksums from before format version 3. */
  readonly hashVersion?: number;
  /** What `keptState` made of it, if that was given. */
  readonly state?: string;
}

/** What a recording says besides its events. */
export interface RecordingHeader {
  /** What the game needs to start the same way: a seed, a level. */
  readonly startup: Uint8Array;
  /** The game's tick rate. */
  readonly fps?: number;
  /** Free-form notes, such as the game's version. */
  readonly notes?: Readonly<Record<string, string>>;
  /** A Stem file's table of actions, used or not. */
  readonly actions?: readonly string[];
  /** 2 if it was played under the defaults from before format version 3, which then apply to its replay. */
  readonly rules?: number;
}

/** A list that can be gone through any number of times, and need not be in memory. */
export interface Listed<T> extends Iterable<T> {
  readonly length: number;
}

/** A recording whose events may be decoded as they are played, as from `openRecording`. */
export interface StreamedRecording<T> extends RecordingHeader {
  /** In milliseconds. */
  readonly duration: number;
  readonly events: Listed<TimedEvent<T>>;
  readonly checksums?: Listed<Checksum>;
  /** The file was saved mid-run, cut short or damaged, and this is its good part. */
  readonly incomplete?: true;
}

export interface Recording<T> extends StreamedRecording<T> {
  readonly events: readonly TimedEvent<T>[];
  readonly checksums?: readonly Checksum[];
}

/** Goes through a list, with the coming item in view. */
export class Cursor<T> {
  /** Undefined at the end. */
  coming: T | undefined;
  /** How many have been taken. */
  index = 0;
  private readonly items: Iterator<T, undefined>;

  constructor(list: Iterable<T>) {
    this.items = list[Symbol.iterator]() as Iterator<T, undefined>;
    this.coming = this.items.next().value;
  }

  take(): T {
    const item = this.coming!;
    this.index++;
    this.coming = this.items.next().value;
    return item;
  }
}

/** Where `record` writes. Only `write` is required. */
export interface TapeSink<T> {
  /** @internal Whether it has had its one run, so that a controller can refuse it at the call. */
  readonly isUsed?: boolean;
  /** Called on subscription. `elapsed` gives the recording's time at any later moment. A match also gives its startup data. */
  start?(elapsed: () => number, startup?: Uint8Array): void;
  /** Called before the event is passed on. */
  write(time: number, event: T): void;
  /** Called once, when the stream completes, fails or is unsubscribed. */
  end?(duration: number): void;
}

/** Catches a decoder's result that was passed on as if it were the recording. */
export function checkRecording(given: object): void {
  if ((given as Partial<Recording<unknown>> | undefined)?.events?.[Symbol.iterator]) return;
  throw new TypeError(
    'This is not a recording. If it is the result of loading one, pass orThrow(result). For a tape, pass tape.recording().',
  );
}

export function inMemory<T>(recording: StreamedRecording<T>): Recording<T> {
  const { events, checksums, ...rest } = recording;
  if (Array.isArray(events)) return recording as Recording<T>;
  return { ...rest, events: [...events], ...(checksums && { checksums: [...checksums] }) };
}
