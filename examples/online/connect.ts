// Signalling, which is the game's business: it ends with a seat, and a link for each page that turns up.
import { dataChannelLink, latestLink, type Link } from 'marblepad/net';
import { concatMap, fromEvent, ReplaySubject, Subject, type Observable } from 'rxjs';

interface Signal {
  /** The first signal. A spectator's is −1. */
  readonly seat?: number;
  /** Names one WebRTC connection. Its first signal says who makes the offer, and whether it is for watching. */
  readonly meeting: number;
  readonly isCaller?: boolean;
  readonly isSpectator?: boolean;
  readonly description?: RTCSessionDescriptionInit;
  readonly candidate?: RTCIceCandidateInit;
}

export interface Room {
  readonly seat: number;
  /** To the other player, or a spectator's to seat 0. It outlasts their reloads. */
  readonly link: Link;
  readonly spectator$: Observable<Link>;
}

export function connect(room: string, token: string): Promise<Room> {
  const socket = new WebSocket(
    `ws://${location.host}/signal?${new URLSearchParams({ room, token })}`,
  );
  const tell = (signal: object): void => socket.send(JSON.stringify(signal));
  const connections = new Map<number, RTCPeerConnection>();
  const partner$ = new Subject<Link>();
  // A rematch subscribes again, and must get those who are already watching.
  const spectator$ = new ReplaySubject<Link>();
  const link = latestLink(partner$);
  let ownSeat = 0;

  function open({ meeting, isSpectator }: Signal): RTCPeerConnection {
    // Across the internet, this is where your own STUN and TURN servers go.
    const connection = new RTCPeerConnection({ iceServers: [] });
    connection.onicecandidate = ({ candidate }): void => tell({ meeting, candidate });
    (isSpectator && ownSeat >= 0 ? spectator$ : partner$).next(dataChannelLink(connection));
    connections.set(meeting, connection);
    return connection;
  }

  async function negotiate(signal: Signal): Promise<void> {
    const { meeting, isCaller, description, candidate } = signal;
    const connection = connections.get(meeting) ?? open(signal);
    if (candidate) await connection.addIceCandidate(candidate);
    if (description) await connection.setRemoteDescription(description);
    if (!isCaller && description?.type !== 'offer') return;
    await connection.setLocalDescription();
    tell({ meeting, description: connection.localDescription });
  }

  return new Promise((resolve, reject) => {
    async function hear({ data }: MessageEvent<string>): Promise<void> {
      const signal = JSON.parse(data) as Signal;
      if (signal.seat === undefined) return negotiate(signal);
      ownSeat = signal.seat;
      resolve({ seat: ownSeat, link, spectator$ });
    }
    fromEvent<MessageEvent<string>>(socket, 'message').pipe(concatMap(hear)).subscribe();
    socket.onerror = (): void => reject(new Error('The signalling server does not answer.'));
  });
}
