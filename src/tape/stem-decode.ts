import type { InputMapLike } from '../core/bindings/input-map.js';
import type { ActionEvent } from '../core/events/events.js';
import type { Recording } from '../core/events/recording.js';
import { checkFps, timeOfTick } from '../core/frames/tick-time.js';
import { attempt } from '../core/support/attempt.js';
import { DataError, type Result } from '../core/support/result.js';
import { checkActionName } from './action-names.js';
import { bytesOf, exactTextOf, viewOf, type FileBytes } from './bytes.js';
import { checkLimit, MAX_BINARY_BYTES, MAX_EVENTS } from './limits.js';
import { collected, PROGRESS_EVERY, type Scan, type ScanListener } from './scan.js';
import { checkFrame, EVENT_BYTES } from './stem-format.js';

export interface StemOptions<A extends string = string> {
  /** The game's tick rate, which a Stem file does not say. Default: 60. */
  readonly fps?: number;
  /** In reading, checks the file's action names and types the result. In writing, the table. */
  readonly map?: InputMapLike<A>;
}

interface Header {
  readonly startup: Uint8Array;
  readonly actions: string[];
  readonly end: number;
}

function readHeader(bytes: Uint8Array, map: InputMapLike | undefined): Header {
  const view = viewOf(bytes);
  let end = 0;
  const take = (count: number, what: string): number => {
    if (count < 0 || end + count > bytes.length) {
      throw new DataError('truncated', `The Stem file ends inside ${what}.`, { byte: end });
    }
    return (end += count) - count;
  };

  const version = view.getUint16(take(2, 'its format version'), true);
  if (version > 0) {
    const message = `The file says Stem format version ${version}, and only version 0 is known.`;
    throw new DataError('too-new', message, { byte: 0 });
  }
  const length = view.getUint32(take(4, 'the length of its startup data'), true);
  const startup = new Uint8Array(bytes.subarray(take(length, 'its startup data'), end));
  const count = view.getUint16(take(2, 'its number of actions'), true);
  const actions = Array.from({ length: count }, (_, index) => {
    const zero = bytes.indexOf(0, end);
    const byte = take(zero < 0 ? -1 : zero + 1 - end, `the name of action ${index}`);
    const name = exactTextOf(bytes.subarray(byte, zero), `The name of action ${index}`, { byte });
    checkActionName(name, map, { byte });
    return name;
  });
  return { startup, actions, end };
}

function* readEvents(
  bytes: Uint8Array,
  { startup, actions, end }: Header,
  fps: number,
  { onProgress, onSkip }: ScanListener,
): ReturnType<Scan> {
  const view = viewOf(bytes);
  const edges = actions.map((action): ActionEvent[] => [
    { action, phase: 'release', value: 0 },
    { action, phase: 'press', value: 1 },
  ]);
  const toggles = new Uint8Array(actions.length);
  // Each index toggles by itself, while indexes that share a name share one action.
  const levels = new Map(actions.map((action) => [action, 0]));
  let duration = 0;
  let frame = 0;
  for (let byte = end; byte + EVENT_BYTES <= bytes.length; byte += EVENT_BYTES) {
    frame += view.getUint32(byte, true);
    const index = view.getUint16(byte + 4, true);
    if (index >= actions.length) {
      const message = `An event names action ${index}, but the table has ${actions.length}.`;
      throw new DataError('unknown-action', message, { byte: byte + 4 });
    }
    const time = timeOfTick(frame, fps);
    checkFrame(frame, time, byte);
    if ((byte - end) % (EVENT_BYTES * PROGRESS_EVERY) === 0) onProgress?.(byte / bytes.length);
    const level = (toggles[index] ^= 1);
    if (levels.get(actions[index]) === level) {
      onSkip?.('toggles of an action that is twice in the table');
      continue;
    }
    levels.set(actions[index], level);
    yield { time: (duration = time), event: edges[index][level] };
  }
  const isCut = (bytes.length - end) % EVENT_BYTES > 0;
  if (isCut) onSkip?.('what follows the good part');
  return { startup, duration, fps, actions, ...(isCut && { incomplete: true }) };
}

export function scanStem(bytes: Uint8Array, { fps = 60, map }: StemOptions): Scan {
  checkFps('decodeStem', fps);
  checkLimit('bytes', bytes.length, MAX_BINARY_BYTES);
  const header = readHeader(bytes, map);
  checkLimit('events', Math.floor((bytes.length - header.end) / EVENT_BYTES), MAX_EVENTS);
  return (listener) => readEvents(bytes, header, fps, listener);
}

/**
 * Reads a replay file of Stem's InputController, format version 0. An event at frame N gets the
 * time of tick N. A last event that is cut short is dropped, and the recording marked `incomplete`.
 */
export function decodeStem<A extends string = string>(
  file: FileBytes,
  options: StemOptions<A> = {},
): Result<Recording<ActionEvent<A>>> {
  return attempt(() => collected(scanStem(bytesOf(file), options)) as Recording<ActionEvent<A>>);
}
