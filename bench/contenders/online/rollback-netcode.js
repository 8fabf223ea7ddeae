import { createSession, SessionState } from 'rollback-netcode';
import { mixed } from './game.js';

let roomId;

export async function join({ seat, out, back }) {
  const [own, other] = seat ? ['b', 'a'] : ['a', 'b'];
  const world = new Int32Array(1);
  const transport = {
    localPeerId: own,
    connectedPeers: new Set([other]),
    async connect() {},
    disconnect() {},
    disconnectAll() {},
    send: (_, message, isReliable) => out.send(message, isReliable),
    broadcast: (message, isReliable) => out.send(message, isReliable),
  };
  const game = {
    serialize: () => new Uint8Array(world.buffer.slice()),
    deserialize: (bytes) => new Uint8Array(world.buffer).set(bytes),
    step: (inputs) =>
      (world[0] = mixed(world[0], inputs.get('a')?.[0] ?? 0, inputs.get('b')?.[0] ?? 0)),
    hash: () => world[0] >>> 0,
  };
  // With its default of 3 it freezes in most runs, and a frozen run cannot be timed.
  const session = createSession({ game, transport, config: { inputRedundancy: 8 } });
  back.onMessage = (message) => transport.onMessage?.(other, message);
  if (seat === 0) roomId = await session.createRoom();
  else await session.joinRoom(roomId, other);
  return {
    advance({ bytes }) {
      if (seat === 0 && session.state === SessionState.Lobby && session.players.size === 2)
        session.start();
      session.tick(bytes);
    },
    tick: () => session.currentTick,
    leave: () => session.destroy(),
  };
}
