import { closeSync, openSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import type { InputMapLike } from '../core/bindings/input-map.js';
import type { AnyEvent, RawInput } from '../core/events/events.js';
import { checkOneOf } from '../core/support/check.js';
import { TapeEncoder } from '../tape/binary/tape-encoder.js';
import { StemEncoder } from '../tape/stem-encode.js';
import { StreamingTape, type Encoder, type StreamingTapeOptions } from '../tape/streaming-tape.js';
import { headerOf, type Tape } from '../tape/tape.js';
import { openReplacing } from './safe-write.js';

export type FileTapeOptions = StreamingTapeOptions & {
  /** Replaces a file that is already there. Default: false. */
  readonly overwrite?: boolean;
} & (
    | { readonly format?: 'tape' }
    /** A Stem file holds presses and releases, and lists the map's actions before them. */
    | { readonly format: 'stem'; readonly map: InputMapLike }
  );

function encoderOf(options: FileTapeOptions): Encoder<AnyEvent> {
  const header = headerOf('fileTape', options);
  checkOneOf('fileTape: format', options.format, ['tape', 'stem']);
  if (options.format !== 'stem') return new TapeEncoder(header);
  if (!options.map)
    throw new TypeError('fileTape: a Stem file needs the option map, for its table.');
  return new StemEncoder(header.startup, Object.keys(options.map), header.fps ?? 60);
}

function openNew(path: string | URL): number {
  try {
    return openSync(path, 'wx');
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'EEXIST') throw error;
    const message = `fileTape: ${String(path)} exists. Pass { overwrite: true } to replace it.`;
    throw Object.assign(new Error(message, { cause: error }), { code: 'EEXIST' });
  }
}

/** The open tapes share one listener, since Node warns of a leak at the eleventh. */
const openTapes = /* @__PURE__ */ new Set<{ mark(): void }>();

function markOpenTapes(): void {
  for (const tape of openTapes) tape.mark();
}

/**
 * A sink that writes each event to a file before the game sees it, so that the file survives even
 * SIGKILL. It throws at the call if the file exists or cannot be made.
 */
export function fileTape<T extends AnyEvent = RawInput>(
  path: string | URL,
  options: FileTapeOptions = {},
): Tape<T> {
  const encoder = encoderOf(options);
  // The old file stays until the new one has its header.
  const descriptor = options.overwrite
    ? openReplacing(typeof path === 'string' ? path : fileURLToPath(path), (draft) =>
        writeFileSync(draft, encoder.take()),
      )
    : openNew(path);
  const medium = {
    append: (bytes: Uint8Array): void => writeFileSync(descriptor, bytes),
    close(): void {
      openTapes.delete(tape);
      if (openTapes.size === 0) process.off('exit', markOpenTapes);
      closeSync(descriptor);
    },
  };
  const tape = new StreamingTape<T>(encoder, medium, options.onError);
  // An uncaught exception ends here too.
  if (openTapes.size === 0) process.on('exit', markOpenTapes);
  openTapes.add(tape);
  tape.mark();
  return tape;
}
