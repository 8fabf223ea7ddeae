import { Subject } from 'rxjs';
import { DrawCalls } from './draw-calls.js';
import { Fingerprint } from './fingerprint.js';
import { Markup } from './markup.js';
import { Natives } from './natives.js';
import { pageEvent, type PageEvent } from './page-events.js';
import { pageHeader, startupNow, type PageStartup } from './page-header.js';
import { PageTime } from './page-time.js';
import { PolledValues } from './polled-values.js';
import { Secrets } from './secrets.js';
import { TapeWriter } from './tape-writer.js';
import { runTask, TimerQueue } from './timer-queue.js';

/** How a replay wants the browser's APIs to behave. */
export interface ReplayMode {
  /** False where drawing may be skipped, in a frame that nobody will see. */
  paints: boolean;
  isMuted: boolean;
  /** Asked before a request that may change something on a server. False fails it unsent. */
  maySend(request: string): boolean;
}

export interface PageError {
  readonly error: unknown;
  readonly frame: number;
}

/** A hang loses at most this much of the tape's idle end. */
const FLUSH_EVERY_MS = 250;

/**
 * One run of a page, on a tape. The files in `apis` report to it what the page does. Its entries come
 * from `LiveLoop` and the browser's events, or from a `TapePlayer`. It records either way, so a replay
 * that a player takes over is one tape.
 */
export class PageRun {
  readonly natives = new Natives();
  readonly values = new PolledValues((note) => this.write(note));
  readonly startup: PageStartup;
  /** What a run that began now would have. */
  readonly startupHere: PageStartup;
  readonly time: PageTime;
  readonly tape: TapeWriter;
  readonly timers = new TimerQueue();
  readonly frameCallbacks = new Map<number, FrameRequestCallback>();
  readonly secrets = new Secrets();
  readonly drawCalls = new DrawCalls();
  readonly markup = new Markup(this.secrets, () => this.uses('an iframe'));
  readonly fingerprint: Fingerprint;
  /** What the page has used that a tape does not cover. */
  readonly uncovered = new Set<string>();
  readonly errors = new Subject<PageError>();
  /** Emits each checksum's fingerprint. */
  readonly checks = new Subject<number>();
  /** Emits when a replay gives way to live play, for the APIs whose real state lags the tape's. */
  readonly handOvers = new Subject<void>();
  /** How to replay each trigger that an API writes, by its control. */
  readonly performers = new Map<string, (trigger: PageEvent) => void>();
  frames = 0;
  /** False until the document is parsed, in a pause and in a replay. */
  isLive = false;
  /** The run began as somebody's tape, so it must not touch this browser's storage. */
  isSandboxed = false;
  /** The run is a real player's, in a game that ships the recorder. */
  isShipped = false;
  private mode: ReplayMode | undefined = undefined;
  private flushedAt = 0;

  /** With `taped`, the run has that tape's seed and date. */
  constructor(checksumOf: (() => unknown) | undefined, taped?: PageStartup) {
    const here = (this.startupHere = startupNow(checksumOf ? 'state' : 'drawing'));
    const startup = (this.startup = { ...(taped ?? here), compared: here.compared });
    this.time = new PageTime(startup, this.natives, this.values);
    this.tape = new TapeWriter(pageHeader(startup), this.time.clock);
    this.fingerprint = new Fingerprint(this.drawCalls, this.markup, checksumOf);
  }

  get replay(): ReplayMode | undefined {
    return this.mode;
  }

  set replay(mode: ReplayMode | undefined) {
    this.mode = mode;
    this.values.isFromTape = !!mode;
  }

  /** Whether the browser's storage and cookies are to be left alone. */
  get isDetached(): boolean {
    return !!this.mode || this.isSandboxed;
  }

  write(note: PageEvent): void {
    this.tape.write(note);
  }

  /** Starts an entry. Without a time, it has that of the one before. */
  begin(events: readonly PageEvent[], time = 0): void {
    this.values.nextEntry();
    this.time.beginEntry(time);
    for (const event of events) this.write(event);
  }

  /** `early` is how far before `time` the display's frame began, in tenths of a ms. */
  frame(time: number, early: number): void {
    this.checksum();
    this.begin([pageEvent('Frame', { early })], time);
    this.flushIfDue();
    this.frames++;
    const stamp = this.time.onPage(time) - early / 10;
    this.timers.fire(this.time.earliest);
    for (const [id, callback] of [...this.frameCallbacks])
      if (this.frameCallbacks.delete(id)) runTask(() => callback(stamp));
  }

  fireTimers(time: number): void {
    this.begin([pageEvent('Timers')], time);
    this.flushIfDue();
    this.timers.fire(this.time.earliest);
  }

  /** Checks all that has happened since the last frame began, so that the tape may end here. */
  check(): void {
    this.checksum();
    this.begin([pageEvent('Check')]);
    if (this.values.unseen(() => this.fingerprint.hasNaN())) this.write(pageEvent('NaN'));
  }

  uses(what: string): void {
    if (this.uncovered.has(what)) return;
    this.uncovered.add(what);
    this.write(pageEvent('Uses', { what }));
  }

  private checksum(): void {
    const fingerprint = this.values.unseen(() => this.fingerprint.take());
    this.tape.checksum(this.frames, fingerprint);
    this.checks.next(fingerprint);
  }

  private flushIfDue(): void {
    const now = this.natives.now();
    if (now - this.flushedAt < FLUSH_EVERY_MS) return;
    this.flushedAt = now;
    this.tape.flush();
  }
}
