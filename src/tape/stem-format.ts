import { DataError } from '../core/support/result.js';

/** Four bytes of frames since the event before, and two of the action's index. */
export const EVENT_BYTES = 6;

export function checkFrame(frame: number, time: number, byte?: number): void {
  if (Math.max(time, frame * 1000) <= Number.MAX_SAFE_INTEGER) return;
  const place = byte === undefined ? {} : { byte };
  throw new DataError('too-large', `Frame ${frame} is too late to count in ms.`, place);
}
