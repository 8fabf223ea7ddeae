import { catchError, EMPTY, isObservable, Observable, Subject, switchMap } from 'rxjs';
import type { Bytes } from '../core/events/recording.js';
import { check } from '../core/support/check.js';
import { isLink } from './settings.js';
import type { Link } from './types.js';
import { messagesOf, trySend } from './wire/link-io.js';

/** What a `WebSocket`, an `RTCDataChannel` and their Node packages have in common. */
export interface MessageSocket {
  binaryType: string;
  readonly readyState: number | string;
  readonly bufferedAmount: number;
  send(bytes: Bytes): void;
  addEventListener(type: 'message' | 'close' | 'error', listener: (event: object) => void): void;
  removeEventListener(type: 'message' | 'close' | 'error', listener: (event: object) => void): void;
}

/** Each packet repeats the last, so on a congested link it is better dropped than queued. */
const MAX_BUFFERED = 16_384;

/** A link over a socket whose other end is one machine, or a relay to it. Text messages are left to you. */
export function webSocketLink(socket: MessageSocket): Link {
  socket.binaryType = 'arraybuffer';
  // In Node, an error that nobody listens for ends the process. The socket closes after it.
  socket.addEventListener('error', () => undefined);
  const isIn = (...states: unknown[]): boolean => states.includes(socket.readyState);
  return {
    send(bytes): void {
      if (isIn(1, 'open') && socket.bufferedAmount < MAX_BUFFERED) socket.send(bytes);
    },
    message$: new Observable((subscriber) => {
      const onMessage = ({ data }: { data?: unknown }): void => {
        if (typeof data !== 'string') subscriber.next(new Uint8Array(data as ArrayBuffer));
      };
      const onClose = (): void => subscriber.complete();
      if (isIn(3, 'closed')) return onClose();
      socket.addEventListener('message', onMessage);
      socket.addEventListener('close', onClose);
      return (): void => {
        socket.removeEventListener('message', onMessage);
        socket.removeEventListener('close', onClose);
      };
    }),
  };
}

/**
 * A link over WebRTC. Given a connection, it makes channel 0, unordered and without retransmits: call
 * it on both sides, before the offer. It also takes a channel of your own.
 */
export function dataChannelLink(
  from: MessageSocket | { createDataChannel(label: string, options: object): MessageSocket },
): Link {
  if (!('createDataChannel' in from)) return webSocketLink(from);
  const options = { negotiated: true, id: 0, ordered: false, maxRetransmits: 0 };
  return webSocketLink(from.createDataChannel('marblepad', options));
}

/**
 * One link that goes over the latest of several, for a player who may connect again. It subscribes at
 * once, and ends only when `link$` and its last link have. While it has no open link, messages are lost.
 */
export function latestLink(link$: Observable<Link>): Link {
  check(isObservable(link$), 'latestLink: the argument', 'a stream of links', link$);
  const message$ = new Subject<Uint8Array>();
  let latest: Link | undefined;
  const take = (link: Link): Observable<Uint8Array> => {
    check(isLink(link), 'latestLink: each value', 'a link', link);
    return messagesOf((latest = link));
  };
  link$
    .pipe(
      catchError(() => EMPTY),
      switchMap(take),
    )
    .subscribe(message$);
  return {
    message$: message$.asObservable(),
    send(bytes): void {
      // If it throws, the next link may work.
      if (latest) trySend(latest, bytes);
    },
  };
}
