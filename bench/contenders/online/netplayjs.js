// Its netcode, with the loop and the messages that its own wrapper has. It needs a reliable channel.
import { decode, encode } from 'msgpack-lite';
import { RollbackNetcode } from 'netplayjs/src/netcode/rollback.ts';
import { mixed } from './game.js';

class Input {
  constructor(numbers = [0]) {
    this.numbers = numbers;
  }

  predictNext() {
    return this;
  }
}

export function join({ seat, out, back }) {
  const players = [0, 1].map((number) => ({ isLocalPlayer: () => number === seat }));
  let [hash, latest] = [0];
  const game = {
    tick: (inputs) =>
      (hash = mixed(hash, inputs.get(players[0]).numbers[0], inputs.get(players[1]).numbers[0])),
    serialize: () => ({ hash }),
    deserialize: (saved) => (hash = saved.hash),
  };
  const netcode = new RollbackNetcode(
    seat === 0,
    game,
    players,
    new Map(players.map((player) => [player, new Input()])),
    10,
    undefined,
    1000 / 60,
    () => new Input(latest),
    (frame, { numbers }) => out.send(encode({ type: 'input', frame, input: numbers }), true),
    (frame, state) => out.send(encode({ type: 'state', frame, state }), true),
  );
  back.onMessage = (bytes) => {
    const { type, frame, input, state } = decode(bytes);
    if (type === 'input') netcode.onRemoteInput(frame, players[1 - seat], new Input(input));
    else netcode.onStateSync(frame, state);
  };
  return {
    advance({ numbers }) {
      latest = numbers;
      if (netcode.largestFutureSize() > 0) netcode.tick();
      netcode.tick();
    },
    tick: () => netcode.currentFrame(),
  };
}
