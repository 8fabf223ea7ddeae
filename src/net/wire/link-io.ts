import { catchError, EMPTY, type Observable } from 'rxjs';
import type { Bytes } from '../../core/events/recording.js';
import type { Link } from '../types.js';

// A link that throws or fails is one that has closed, and nothing more.

export const messagesOf = (link: Link): Observable<Uint8Array> =>
  link.message$.pipe(catchError(() => EMPTY));

/** Returns false if the link threw. */
export function trySend(link: Link, bytes: Bytes): boolean {
  try {
    link.send(bytes);
    return true;
  } catch {
    return false;
  }
}
