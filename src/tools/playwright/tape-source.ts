import { readFileSync } from 'node:fs';
import type { AnyEvent } from '../../core/events/events.js';
import type { StreamedRecording } from '../../core/events/recording.js';
import { orThrow } from '../../core/support/result.js';
import { atPath, openFile, writeRecording } from '../../node/cli/files.js';
import { pathOf } from '../../node/verify-file.js';
import { openPageTape } from '../../page/open-page-tape.js';
import { openRecording } from '../../tape/decode-recording.js';
import { encodeTape } from '../../tape/tape-encode.js';

/** A file's path, a tape's bytes, or a decoded recording. A file or bytes may be JSON Lines too. */
export type PageTapeSource = string | URL | Uint8Array | StreamedRecording<AnyEvent>;

export interface OpenedTape {
  readonly path?: string;
  readonly bytes: Uint8Array;
  /** Replaces the file whole, in its format and with its notes. Returns why not, if something would be lost. */
  replace(renewed: Uint8Array): string | undefined;
}

function bytesOf(recording: Uint8Array | StreamedRecording<AnyEvent>): Uint8Array {
  return orThrow(
    encodeTape(openPageTape(recording).recording as unknown as StreamedRecording<AnyEvent>),
  );
}

export function openTapeSource(source: PageTapeSource): OpenedTape {
  if (typeof source !== 'string' && !(source instanceof URL))
    return { bytes: bytesOf(source), replace: () => undefined };
  const path = pathOf(source);
  const { bytes, format, recording, skipped } = openFile(path, {});
  return {
    path,
    bytes: atPath(path, () => bytesOf(recording)),
    replace(renewed): string | undefined {
      if (skipped.length > 0)
        return `It would lose ${skipped.join(', ')}. To go without, use marblepad convert.`;
      if (!readFileSync(path).equals(bytes)) return 'The file changed while it was replayed.';
      writeRecording(
        path,
        { ...orThrow(openRecording(renewed)), notes: recording.notes },
        { to: format },
      );
      return undefined;
    },
  };
}
