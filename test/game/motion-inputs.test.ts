import * as pad from 'marblepad';
import { VirtualDevices } from 'marblepad/marbles';
import { frameCodec, rollback, simulatedNetwork, syncTest } from 'marblepad/net';
import { describe, expect, it } from 'vitest';
import { collect } from '../support/lanes.js';

const map = pad.inputMap({
  move: pad.vector({ up: 'KeyW', down: 'KeyS', left: 'KeyA', right: 'KeyD' }),
  punch: 'KeyJ',
});
const moves = pad.motionInputs(
  {
    fireball: { steps: [2, 3, 6, 'punch'], window: 15 },
    boom: { steps: [{ charge: 4, for: 45 }, 6, 'punch'], gap: 10 },
  },
  { direction: 'move' },
);
const input = (raw$, clock) =>
  raw$.pipe(pad.bind(map), pad.threshold(), pad.actionState(pad.ticks(60, clock)));

/** Every move changes the sides, so what one player does decides how the other is read. */
const match = {
  start: () => ({ isSwapped: false, histories: [moves.start(), moves.start()], made: [] }),
  step(world, inputs) {
    inputs.forEach((state, seat) => {
      const facing = world.isSwapped === (seat === 0) ? 'left' : 'right';
      const move = moves.step(world.histories[seat], state, facing);
      if (!move) return;
      world.made.push(`${seat} ${move} ${facing}`);
      world.isSwapped = !world.isSwapped;
    });
  },
  clone: (world) => structuredClone(world),
};

function throwFireball(devices, forward) {
  devices.press('KeyS').waitTicks(2).press(forward).waitTicks(2).release('KeyS').waitTicks(2);
  devices.tap('KeyJ').waitTicks(2).release(forward).waitTicks(2);
}

function throwBoom(devices, back, forward) {
  devices.press(back).waitTicks(50).release(back).press(forward).waitTicks(2);
  devices.tap('KeyJ').waitTicks(2).release(forward).waitTicks(2);
}

describe('a fighter who faces as the world says', () => {
  const game = { ...match, input, step: (world, state) => match.step(world, [state]) };
  const all = ['0 fireball right', '0 fireball left', '0 boom right'];
  function recorded() {
    const devices = new VirtualDevices().waitTicks(2);
    throwFireball(devices, 'KeyD');
    throwFireball(devices, 'KeyA');
    // The charge spans tick 600, where a replay keeps a copy of the world.
    throwBoom(devices.waitTicks(550), 'KeyA', 'KeyD');
    return devices.recording();
  }

  it('makes the same moves in two replays side by side', () => {
    const [ahead, ghost] = [0, 1].map(() => new pad.Replay(recorded(), game));
    ahead.seek(10);
    while (!ghost.isFinished) for (const replay of [ahead, ghost]) replay.step();
    expect([ahead.state.made, ghost.state.made]).toEqual([all, all]);
  });

  it('finishes a motion or a charge after a seek into it', () => {
    const replay = new pad.Replay(recorded(), game);
    replay.seek(Infinity);
    const end = structuredClone(replay.state);
    for (const tick of [610, 16, 6]) {
      replay.seek(tick);
      replay.seek(Infinity);
      expect([replay.state, end.made]).toEqual([end, all]);
    }
  });

  it('makes the same moves on both machines over a bad line, and passes syncTest', () => {
    const codec = frameCodec({ move: 'vector', punch: 'button' });
    const clock = new pad.GameClock();
    const network = simulatedNetwork(clock, { seed: 1, latency: 70, jitter: 20, loss: 0.1 });
    const players = [0, 1].map(() => new VirtualDevices({ clock }));
    const outputs = players.map(({ raw$ }, machine) => {
      const seats = network.seatsOf(machine, [0, 1]);
      return collect(input(raw$, clock).pipe(rollback(match, { codec, seats, scheduler: clock })));
    });
    const errors = [];
    input(players[0].raw$, clock)
      .pipe(syncTest(match, { codec }))
      .subscribe({ error: (error) => errors.push(error) });
    throwFireball(players[0].waitTicks(60), 'KeyD');
    throwBoom(players[1], 'KeyA', 'KeyD');
    throwFireball(players[0], 'KeyD');
    players[0].waitTicks(120);
    expect(errors).toEqual([]);
    for (const seen of outputs) {
      expect(seen.at(-1).world.made).toEqual([
        '0 fireball right',
        '1 boom right',
        '0 fireball right',
      ]);
      expect(seen.some(({ rollbackDepth }) => rollbackDepth > 0)).toBe(true);
      expect(seen.flatMap(({ events }) => events.map(({ type }) => type))).toEqual(['connected']);
    }
  });
});
