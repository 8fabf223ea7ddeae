import { controlSpeller } from '../core/controls/control-names.js';
import type { AnyEvent } from '../core/events/events.js';
import type { Bytes, StreamedRecording } from '../core/events/recording.js';
import { attempt } from '../core/support/attempt.js';
import type { Result } from '../core/support/result.js';
import { ByteWriter } from './bytes.js';
import { checkChecksum, checkTime, forEachEntry, forEachEvent } from './event-checks.js';
import { decodeEvent } from './event-codec.js';
import { eventJson } from './event-json.js';
import { headerFields } from './header-codec.js';
import { toHex } from './hex.js';
import { checkFirstTime, checkLimit, MAX_RECORD_BYTES, MAX_TEXT_BYTES } from './limits.js';
import { RECORDING_VERSION } from './versions.js';

export const JSON_LINES_FORMAT = 'marblepad-recording';

export const BUILT_IN_DEVICE = /^(keyboard|mouse|touch|game|pad\d+)$/;

/** Startup data stays readable where it is text. */
function startupFields(startup: Uint8Array): object {
  const text = new TextDecoder('utf-8', { ignoreBOM: true }).decode(startup);
  return /[\p{Cc}\ufffd]/u.test(text) ? { startupHex: toHex(startup) } : { startup: text };
}

/** The controls and devices that are not built in. Listing them lets the reader catch misspellings. */
function customNamesIn({ events }: StreamedRecording<AnyEvent>): string[] {
  const speller = controlSpeller();
  const names = new Set<string>();
  forEachEvent(events, ({ event }) => {
    if ('action' in decodeEvent(event) || !('control' in event)) return;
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
  const encoder = new TextEncoder();
  let [pending, latest, written, lines] = ['', 0, 0, 0];
  const flush = (): void => {
    const bytes = encoder.encode(pending);
    checkLimit('bytes', (written += bytes.length), MAX_TEXT_BYTES);
    write(bytes);
    pending = '';
  };
  const line = (time: number, text: string): void => {
    checkTime(time, latest);
    if (++lines === 2 && text.startsWith('{"time"')) checkFirstTime(time);
    if (text.length > MAX_RECORD_BYTES)
      checkLimit('bytes in one line', encoder.encode(text).length, 4 * MAX_RECORD_BYTES);
    latest = time;
    pending += `${text}\n`;
    if (pending.length > 2 ** 16) flush();
  };
  const { startup, duration, incomplete } = recording;
  const customNames = customNamesIn(recording);
  checkLimit('bytes of startup data', startup.length, MAX_RECORD_BYTES);
  const header = {
    format: JSON_LINES_FORMAT,
    version: RECORDING_VERSION,
    ...startupFields(startup),
    ...headerFields(recording),
  };
  line(0, JSON.stringify(customNames.length > 0 ? { ...header, customNames } : header));
  forEachEntry(recording, {
    event: (time, event) => line(time, eventJson({ time, ...event })),
    checksum(checksum): void {
      const { time, tick, hash, hashVersion, state } = checksum;
      checkChecksum(checksum);
      line(time, JSON.stringify({ time, tick, checksum: hash, hashVersion, state }));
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
