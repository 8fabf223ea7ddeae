import type { Bytes, Checksum } from '../core/events/recording.js';
import { DataError, messageOf } from '../core/support/result.js';
import { TapeRun, type Tape, type TapeOptions } from './tape.js';

export interface StreamingTapeOptions extends TapeOptions {
  /**
   * Called once if the tape cannot go on, as on a full disk. What was written stays, and input
   * still reaches the game. Default: `console.error`.
   */
  readonly onError?: (error: DataError) => void;
}

export interface Encoder<T> {
  event(time: number, event: T): void;
  checksum?(checksum: Checksum): void;
  reach?(time: number): void;
  end?(duration: number): void;
  take(): Bytes;
}

/** Where the bytes of a tape go. */
export interface Medium {
  append(bytes: Bytes, progress: { readonly duration: number; readonly isFinished: boolean }): void;
  close(): void;
}

/** A tape that hands its bytes on as they are made, and never lets a failure reach the game. */
export class StreamingTape<T> implements Tape<T> {
  /** @internal While it is set, bytes wait in the encoder, and go on with the next write after. */
  isBatching = false;
  private readonly run = new TapeRun();
  private isClosed = false;
  private hasFailed = false;

  constructor(
    private readonly encoder: Encoder<T>,
    private readonly medium: Medium,
    private readonly onError: (error: DataError) => void = console.error,
  ) {}

  /** @internal */
  get isUsed(): boolean {
    return this.run.isStarted;
  }

  start(elapsed: () => number): void {
    this.run.start(elapsed);
    this.mark();
  }

  write(time: number, event: T): void {
    this.run.reach(time);
    this.emit(() => this.encoder.event(time, event));
  }

  checksum(tick: number, state: unknown, kept?: string): void {
    const checksum = this.run.checksum(tick, state, kept);
    if (checksum) this.emit(() => this.encoder.checksum?.(checksum));
  }

  /** Notes how long the run has lasted, so that a replay reaches a crash that follows no input. */
  mark(): void {
    this.emit(() => this.encoder.reach?.(this.run.now()));
  }

  end(duration: number): void {
    this.run.end(duration);
    this.emit(() => this.encoder.end?.(duration));
    this.close();
  }

  fail(cause: unknown): void {
    if (this.hasFailed) return;
    this.hasFailed = true;
    this.close();
    const error = new DataError(
      cause instanceof DataError ? cause.fault : 'storage',
      `Recording stopped: ${messageOf(cause)}`,
    );
    this.onError(Object.assign(error, { cause }));
  }

  private emit(encode: () => void): void {
    if (this.isClosed) return;
    try {
      encode();
      if (this.isBatching) return;
      const bytes = this.encoder.take();
      if (bytes.length > 0)
        this.medium.append(bytes, { duration: this.run.now(), isFinished: this.run.isEnded });
    } catch (error) {
      this.fail(error);
    }
  }

  private close(): void {
    if (this.isClosed) return;
    this.isClosed = true;
    try {
      this.medium.close();
    } catch (error) {
      this.fail(error);
    }
  }
}
