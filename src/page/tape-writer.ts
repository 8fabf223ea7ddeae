import { Subject } from 'rxjs';
import { record } from '../../operators/record.js';
import type { RawInput } from '../core/events/events.js';
import type { Bytes, RecordingHeader } from '../core/events/recording.js';
import type { DataError } from '../core/support/result.js';
import { TapeEncoder } from '../tape/binary/tape-encoder.js';
import { ByteWriter } from '../tape/bytes.js';
import { StreamingTape } from '../tape/streaming-tape.js';
import type { GameClock } from '../time/game-clock.js';
import type { PageEvent } from './page-events.js';

/** Sends a page's events through `record`, onto a tape in memory and any others that must outlive the page. */
export class TapeWriter {
  /** Why the tape in memory stopped, if it has. */
  failure: DataError | undefined = undefined;
  readonly flushes = new Subject<void>();
  private readonly events = new Subject<RawInput>();
  private readonly written = new ByteWriter();
  private readonly tapes: StreamingTape<RawInput>[] = [];

  constructor(
    readonly header: RecordingHeader,
    private readonly clock: GameClock,
  ) {
    const medium = {
      append: (bytes: Bytes): void => this.written.bytes(bytes),
      close: (): void => undefined,
    };
    this.add(new StreamingTape(new TapeEncoder(header), medium, (error) => (this.failure = error)));
  }

  /** Call it before the first event. */
  add(tape: StreamingTape<RawInput>): void {
    this.events.pipe(record(tape, this.clock)).subscribe();
    tape.isBatching = true;
    this.tapes.push(tape);
  }

  write(event: PageEvent): void {
    this.events.next(event as unknown as RawInput);
  }

  checksum(frame: number, fingerprint: number): void {
    for (const tape of this.tapes) tape.checksum(frame, fingerprint);
  }

  /** Hands on what has been written. A write to storage for each frame would cost too much. */
  flush(): void {
    for (const tape of this.tapes) {
      tape.isBatching = false;
      tape.mark();
      tape.isBatching = true;
    }
    this.flushes.next();
  }

  end(): void {
    for (const tape of this.tapes) tape.isBatching = false;
    this.events.complete();
  }

  /** The tape so far, without its end. */
  bytes(): Bytes {
    this.flush();
    return this.flushedFrom(0);
  }

  flushedFrom(start: number): Bytes {
    return this.written.copyFrom(start);
  }
}
