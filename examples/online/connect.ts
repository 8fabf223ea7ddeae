// Signalling, which is the game's business: it ends with a link and a seat.
import { dataChannelLink, type Link } from 'marblepad/net';
import { concatMap, fromEvent } from 'rxjs';

interface Signal {
  readonly seat?: number;
  readonly description?: RTCSessionDescriptionInit;
  readonly candidate?: RTCIceCandidateInit;
}

export function connect(): Promise<{ link: Link; seat: number }> {
  const socket = new WebSocket(`ws://${location.host}/signal`);
  const tell = (signal: object): void => socket.send(JSON.stringify(signal));
  // Across the internet, this is where your own STUN and TURN servers go.
  const connection = new RTCPeerConnection({ iceServers: [] });
  const link = dataChannelLink(connection);
  let ownSeat = 0;

  async function hear({ data }: MessageEvent<string>): Promise<void> {
    const { seat, description, candidate } = JSON.parse(data) as Signal;
    ownSeat = seat ?? ownSeat;
    if (candidate) await connection.addIceCandidate(candidate);
    if (description) await connection.setRemoteDescription(description);
    if (seat !== 0 && description?.type !== 'offer') return;
    await connection.setLocalDescription();
    tell({ description: connection.localDescription });
  }

  connection.onicecandidate = ({ candidate }): void => tell({ candidate });
  return new Promise((resolve, reject) => {
    fromEvent<MessageEvent<string>>(socket, 'message')
      .pipe(concatMap(hear))
      .subscribe({ error: reject });
    socket.onerror = (): void => reject(new Error('The signalling server does not answer.'));
    connection.onconnectionstatechange = (): void => {
      if (connection.connectionState === 'connected') resolve({ link, seat: ownSeat });
      if (connection.connectionState === 'failed')
        reject(new Error('WebRTC found no way to the other tab.'));
    };
  });
}
