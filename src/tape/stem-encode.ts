import type { ActionEvent } from '../core/events/events.js';
import type { Bytes, StreamedRecording } from '../core/events/recording.js';
import { checkFps, tickAt } from '../core/frames/tick-time.js';
import { attempt } from '../core/support/attempt.js';
import { DataError, quote, type Result } from '../core/support/result.js';
import { ByteWriter } from './bytes.js';
import { checkTime, forEachEvent } from './event-checks.js';
import { checkLimit, checkStartupLimit, MAX_BINARY_BYTES, MAX_EVENTS } from './limits.js';
import type { StemOptions } from './stem-decode.js';
import { checkFrame, EVENT_BYTES } from './stem-format.js';

const MAX_ACTIONS = 0xffff;
const MAX_GAP = 0xffffffff;

/** Writes a Stem file piece by piece. */
export class StemEncoder {
  private readonly writer = new ByteWriter();
  private readonly indexes = new Map<string, number>();
  private readonly pressed = new Set<string>();
  private time = 0;
  private frame = 0;
  private count = 0;
  private readonly headerSize: number;

  constructor(
    startup: Uint8Array,
    actions: readonly string[],
    private readonly fps: number,
  ) {
    checkLimit('actions', actions.length, MAX_ACTIONS);
    checkStartupLimit(startup);
    const { writer, indexes } = this;
    writer.uint16(0);
    writer.uint32(startup.length);
    writer.bytes(startup);
    writer.uint16(actions.length);
    actions.forEach((action, index) => {
      if (/[\0\p{Cs}]/u.test(action)) {
        const message = `Stem cannot store the name ${quote(action)}: it has a zero or half a character.`;
        throw new DataError('invalid', message);
      }
      writer.bytes(new TextEncoder().encode(`${action}\0`));
      if (!indexes.has(action)) indexes.set(action, index);
    });
    this.headerSize = writer.length;
    checkLimit('bytes', this.headerSize, MAX_BINARY_BYTES);
  }

  /** Stem's events only toggle, so an edge that repeats the last one is left out. */
  event(time: number, { action, phase }: ActionEvent): void {
    if (typeof action !== 'string' || phase === undefined) {
      throw new DataError('invalid', 'Stem stores presses and releases: record after threshold().');
    }
    checkTime(time, this.time);
    this.time = time;
    if (phase !== (this.pressed.has(action) ? 'release' : 'press')) return;
    const index = this.indexes.get(action);
    if (index === undefined) {
      throw new DataError('unknown-action', `${quote(action)} is not in the table of actions.`);
    }
    const frame = tickAt(time, this.fps);
    if (frame - this.frame > MAX_GAP) {
      throw new DataError('too-large', `Stem cannot store a gap of ${frame - this.frame} frames.`);
    }
    checkFrame(frame, time);
    checkLimit('events', ++this.count, MAX_EVENTS);
    checkLimit('bytes', this.headerSize + this.count * EVENT_BYTES, MAX_BINARY_BYTES);
    if (!this.pressed.delete(action)) this.pressed.add(action);
    this.writer.uint32(frame - this.frame);
    this.writer.uint16(index);
    this.frame = frame;
  }

  take(): Bytes {
    return this.writer.take();
  }
}

/**
 * Writes the presses and releases of a recording as a Stem file. Each lands on the last tick at or
 * before its time, so the same tick sees it. `fps` defaults to the recording's, then to 60.
 */
export function encodeStem(
  recording: StreamedRecording<ActionEvent>,
  options: StemOptions = {},
): Result<Bytes> {
  const { fps = recording.fps ?? 60, map } = options;
  checkFps('encodeStem', fps);
  return attempt(() => {
    const { startup, events } = recording;
    checkLimit('events', events.length, MAX_EVENTS);
    const actions = map ? Object.keys(map) : [...(recording.actions ?? [])];
    const listed = new Set(actions);
    for (const { event } of map ? [] : events) {
      if (typeof event.action !== 'string' || listed.has(event.action)) continue;
      listed.add(event.action);
      actions.push(event.action);
    }
    const encoder = new StemEncoder(startup, actions, fps);
    forEachEvent(events, ({ time, event }) => encoder.event(time, event));
    return encoder.take();
  });
}
