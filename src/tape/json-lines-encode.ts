import { controlSpeller } from '../core/controls/control-names.js';
import type { AnyEvent } from '../core/events/events.js';
import type { Bytes, StreamedRecording } from '../core/events/recording.js';
import { attempt } from '../core/support/attempt.js';
import type { Result } from '../core/support/result.js';
import { ByteWriter } from './bytes.js';
import { checkChecksum, checkTime, forEachEntry, forEachEvent } from './event-checks.js';
import { decodeEvent } from './event-codec.js';
import { eventJson } from './event-json.js';
import { builtInFieldFor } from './field-spelling.js';
import { headerFields } from './header-codec.js';
import { toHex } from './hex.js';
import {
  checkFirstTime,
  checkLimit,
  checkStartupLimit,
  MAX_EVENTS,
  MAX_TEXT_BYTES,
} from './limits.js';
import { headerBytes, kindBytes, mayBeTooLarge, stateBytes } from './record-sizes.js';
import { checkLineLength } from './text-lines.js';
import { RECORDING_VERSION } from './versions.js';

export const JSON_LINES_FORMAT = 'marblepad-recording';

export const BUILT_IN_DEVICE = /^(keyboard|mouse|touch|game|pad\d+)$/;

/** Startup data stays readable where it is text. */
function startupFields(startup: Uint8Array): object {
  const text = new TextDecoder('utf-8', { ignoreBOM: true }).decode(startup);
  return /[\p{Cc}\ufffd]/u.test(text) ? { startupHex: toHex(startup) } : { startup: text };
}

/**
 * The controls and devices that are not built in, and the fields that look like misspellings of
 * ours. Listing them lets the reader catch real misspellings.
 */
function customNamesIn({ events }: StreamedRecording<AnyEvent>): string[] {
  const speller = controlSpeller();
  const names = new Set<string>();
  forEachEvent(events, ({ event }) => {
    const fields = decodeEvent(event) as unknown as Record<string, unknown>;
    for (const name in fields) if (builtInFieldFor(name, fields)) names.add(name);
    if ('action' in fields || !('control' in event)) return;
    if (speller.spell(event.control) !== event.control) names.add(event.control);
    if (!BUILT_IN_DEVICE.test(event.device)) names.add(event.device);
  });
  return [...names];
}

/** Hands the file to `write` in pieces. */
export function writeJsonLines(
  recording: StreamedRecording<AnyEvent>,
  write: (bytes: Uint8Array) => void,
): void {
  const { startup, duration, incomplete, events, checksums = [] } = recording;
  checkLimit('events', events.length + checksums.length, MAX_EVENTS);
  checkStartupLimit(startup);
  const fields = headerFields(recording);
  headerBytes(fields);
  const encoder = new TextEncoder();
  let [pending, latest, written, entries] = ['', 0, 0, 0];
  const flush = (): void => {
    const bytes = encoder.encode(pending);
    checkLimit('bytes', (written += bytes.length), MAX_TEXT_BYTES);
    write(bytes);
    pending = '';
  };
  const line = (time: number, text: string): void => {
    checkTime(time, latest);
    checkLineLength(text.length);
    latest = time;
    pending += `${text}\n`;
    if (pending.length > 2 ** 16) flush();
  };
  const entry = (time: number, text: string): void => {
    line(time, text);
    if (++entries === 1) checkFirstTime(time);
  };
  const customNames = customNamesIn(recording);
  const header = {
    format: JSON_LINES_FORMAT,
    version: RECORDING_VERSION,
    ...startupFields(startup),
    ...fields,
  };
  line(0, JSON.stringify(customNames.length > 0 ? { ...header, customNames } : header));
  forEachEntry(recording, {
    event(time, event): void {
      const text = eventJson({ time, ...event });
      if (mayBeTooLarge(text)) kindBytes(event);
      entry(time, text);
    },
    checksum(checksum): void {
      const { time, tick, hash, hashVersion, state } = checksum;
      checkChecksum(checksum);
      if (state) stateBytes(state);
      entry(time, JSON.stringify({ time, tick, checksum: hash, hashVersion, state }));
    },
  });
  line(duration, JSON.stringify({ duration, incomplete }));
  flush();
}

/** Writes a recording as JSON Lines in UTF-8, to read, edit and diff. Nothing is lost. */
export function encodeJsonLines(recording: StreamedRecording<AnyEvent>): Result<Bytes> {
  return attempt(() => {
    const out = new ByteWriter();
    writeJsonLines(recording, (bytes) => out.bytes(bytes));
    return out.take();
  });
}
