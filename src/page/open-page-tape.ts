import * as t from 'io-ts';
import { isPageTape, PAGE_NOTE } from '../core/events/page-tapes.js';
import { checkRecording, type StreamedRecording } from '../core/events/recording.js';
import {
  decodeOrThrow,
  finiteNumber,
  parseJson,
  textOf,
  wholeNumber,
} from '../core/support/decode.js';
import { DataError, orThrow, quote } from '../core/support/result.js';
import { openRecording } from '../tape/decode-recording.js';
import type { PageEvent } from './page-events.js';
import { PAGE_VERSION, type PageStartup } from './page-header.js';

export interface PageTape {
  readonly recording: StreamedRecording<PageEvent>;
  readonly startup: PageStartup;
}

const startupCodec = (): t.Decoder<unknown, PageStartup> =>
  t.type({
    seed: t.string,
    epoch: finiteNumber('a time'),
    uptime: wholeNumber(),
    width: wholeNumber(),
    height: wholeNumber(),
    hasTouch: t.boolean,
    timeZone: t.string,
    compared: t.keyof({ drawing: 0, state: 0 }, '"drawing" or "state"'),
  });

/** Throws a `DataError` for anything but the tape of a page that this release can read. */
export function openPageTape(given: Uint8Array | StreamedRecording<unknown>): PageTape {
  const recording = ArrayBuffer.isView(given) ? orThrow(openRecording(given)) : given;
  checkRecording(recording);
  if (!isPageTape(recording))
    throw new DataError(
      'invalid',
      "This is a game's tape, and not a page's. Replay it with runReplay or toReplay.",
    );
  const version = recording.notes![PAGE_NOTE];
  if (version !== String(PAGE_VERSION)) {
    const message = `The page's tape has format version ${quote(version)}, and this release reads ${PAGE_VERSION}. Update marblepad to open it.`;
    throw new DataError('too-new', message);
  }
  const startup = decodeOrThrow(startupCodec(), parseJson(textOf(recording.startup)), 'startup');
  return { recording: recording as StreamedRecording<PageEvent>, startup };
}
