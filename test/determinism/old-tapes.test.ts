import * as pad from 'marblepad';
import * as determinism from 'marblepad/determinism';
import { runReplay } from 'marblepad/marbles';
import { frameCodec, matchSimulation } from 'marblepad/net';
import { readFileSync } from 'node:fs';
import { NEVER, of } from 'rxjs';
import { beforeEach, describe, expect, it } from 'vitest';
import { key } from '../support/lanes.js';
import { OLD_ZONE, oldGames, oldMatch } from './old-games.js';
import { liveIn } from './support.js';

const lib = { ...pad, ...determinism };
const codec = frameCodec({ fire: 'button' });
const open = (name) =>
  pad.orThrow(pad.decodeTape(readFileSync(`test/determinism/fixtures/${name}.tape`)));

beforeEach(() => liveIn(OLD_ZONE));

describe.each([
  ['pipe-30', oldGames['pipe-30'](lib), 6, 4],
  ['pipe-30-with-fps', oldGames['pipe-30-with-fps'](lib), 6, 8],
  ['controller-50', oldGames['controller-50'](lib), 10, 8],
  ['match-30', matchSimulation(oldMatch(lib), { codec, seats: 1, fps: 30 }), 7, 4],
])(
  '%s, a tape of 197d0e7 with callback timers, Math.random and Date',
  (name, game, checked, rocks) => {
    it('verifies, also once it is saved again', () => {
      const saved = pad.orThrow(pad.decodeTape(pad.orThrow(pad.encodeTape(open(name)))));
      for (const recording of [open(name), saved])
        expect(pad.verifyReplay(recording, game)).toMatchObject({ ok: true, checked });
    });

    it('seeks as it was made, also back from a takeover', () => {
      const replay = new pad.Replay(open(name), game);
      replay.seek(50);
      const at50 = structuredClone(replay.state);
      replay.seek(Infinity);
      expect([replay.state.rocks.length, replay.state.hour]).toEqual([rocks, 9]);
      replay.seek(55);
      replay.takeOver(NEVER);
      replay.seek(50);
      expect(replay.state).toEqual(at50);
    });

    it.each([0, 55])('gives a takeover at tick %i a tape that replays as it was played', (tick) => {
      const { startup } = open(name);
      const [replay, tape] = [new pad.Replay(open(name), game), pad.memoryTape({ startup })];
      replay.seek(tick);
      const live =
        name === 'match-30' ? { device: 'game', control: 'Seat0Gone', value: 0 } : key('KeyQ', 0);
      replay.takeOver(of(live), tape);
      replay.seek(tick + 30);
      const { state } = replay;
      replay.dispose();
      const saved = [pad.encodeTape, pad.encodeJsonLines].map((encode) =>
        pad.orThrow(encode(tape.recording())),
      );
      for (const recording of [replay.recording(), ...saved])
        expect(runReplay(recording, game).state).toEqual(state);
    });
  },
);

it("runs the same input under today's rules once it is not from an old tape", () => {
  const { state } = runReplay({ ...open('pipe-30'), rules: undefined }, oldGames['pipe-30'](lib));
  expect([state.rocks.length, state.hour, state.rung]).toEqual([8, 0, 0]);
});
