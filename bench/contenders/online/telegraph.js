import { PlayerType, Telegraph } from '@tboyt/telegraph';
import { mixed } from './game.js';

// It prints two lines at every rollback, which would be timed.
console.log = () => {};

export function join({ seat, out, back }) {
  let world = { hash: 0, tick: 0 };
  // It stands in for a PeerJS connection, which the library sets to JSON.
  const connection = {
    peer: 'other',
    send: (message) => out.send(JSON.stringify(message)),
    on: (type, listener) =>
      type === 'data' && (back.onMessage = (text) => listener(JSON.parse(text))),
  };
  function step() {
    const [first, second] = session.syncInput().value.inputs;
    world = { hash: mixed(world.hash, first[0] ?? 0, second[0] ?? 0), tick: world.tick + 1 };
    session.advanceFrame();
  }
  const session = new Telegraph({
    peer: { connections: { other: [connection] }, on() {} },
    numPlayers: 2,
    disconnectNotifyStart: 750,
    disconnectTimeout: 5000,
    callbacks: {
      onSaveState: () => ({ state: world, checksum: null }),
      onLoadState: (saved) => (world = saved),
      onAdvanceFrame: step,
      onEvent() {},
    },
  });
  const own = session.addPlayer({ type: PlayerType.local, playerNumber: 1 + seat }).value;
  session.addPlayer({
    type: PlayerType.remote,
    playerNumber: 2 - seat,
    remote: { peerId: 'other' },
  });
  session.setFrameDelay(own, 2);
  return {
    advance({ numbers }) {
      if (session.addLocalInput(own, numbers).code === 'ok') step();
      session.afterTick();
    },
    tick: () => world.tick,
  };
}
