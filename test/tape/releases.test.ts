// What the packed builds of earlier releases recorded, from scripts/freeze-recordings.js.
import * as pad from 'marblepad';
import { runReplay } from 'marblepad/marbles';
import { frameCodec, matchSimulation } from 'marblepad/net';
import { readdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { NEVER } from 'rxjs';
import { describe, expect, it } from 'vitest';
import { matchActions, matchGame, releaseGames } from '../support/release-games.js';

const FOLDER = 'test/fixtures/releases';
const read = (path) => readFileSync(`${FOLDER}/${path}`);
const open = (path, lib = pad) => lib.orThrow(lib.decodeRecording(read(path)));
const samples = readdirSync(FOLDER).flatMap((release) =>
  Object.entries(JSON.parse(read(`${release}/outcomes.json`).toString())).map(
    ([name, outcome]) => ({ path: `${release}/${name}`, name, outcome }),
  ),
);
const gameOf = (name, lib = pad) =>
  name === 'match'
    ? {
        ...matchSimulation(matchGame, { codec: frameCodec(matchActions), seats: 2 }),
        outcomeOf: ({ places, jumps }) => ({ places, jumps }),
      }
    : releaseGames[name].game(lib);

describe.each(samples)('$path', ({ path, name, outcome }) => {
  const game = gameOf(name);

  it.each(['tape', 'jsonl'])('opens whole as .%s', (ending) => {
    const [, ...lines] = read(`${path}.jsonl`)
      .toString()
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
    const { events, checksums, duration, incomplete } = open(`${path}.${ending}`);
    expect({ duration, incomplete }).toEqual(lines.pop());
    expect(events.map(({ time, event }) => ({ time, ...event }))).toEqual(
      lines.filter((line) => 'value' in line),
    );
    expect(checksums.map(({ hash, ...rest }) => ({ ...rest, checksum: hash }))).toEqual(
      lines.filter((line) => 'checksum' in line),
    );
  });

  it('replays as it was played, and verifies', () => {
    const recording = open(`${path}.tape`);
    expect(game.outcomeOf(runReplay(recording, game).state)).toEqual(outcome);
    const checked = recording.checksums.length;
    expect(pad.verifyReplay(recording, game)).toMatchObject({ ok: true, checked });
  });

  it('still verifies once it is saved in the current formats', () => {
    for (const encode of [pad.encodeTape, pad.encodeJsonLines]) {
      const saved = pad.orThrow(pad.openRecording(pad.orThrow(encode(open(`${path}.jsonl`)))));
      expect(pad.verifyReplay(saved, game).ok).toBe(true);
    }
  });

  it('does not verify a game that differs', () => {
    const step = (world, ...rest) => void (game.step(world, ...rest), (world.extra = 1));
    expect(pad.verifyReplay(open(`${path}.tape`), { ...game, step }).ok).toBe(false);
  });

  it.skipIf(name === 'match')('verifies in the CommonJS build', () => {
    const lib = createRequire(import.meta.url)('marblepad');
    expect(lib.verifyReplay(open(`${path}.tape`, lib), gameOf(name, lib)).ok).toBe(true);
  });
});

describe('an old checksum of a world with a Date', () => {
  const game = gameOf('date-world');
  const step = (world, state, tick) => void (game.step(world, state, tick), world.born.setTime(7));
  const verify = (release, rules) => pad.verifyReplay(open(`${release}/date-world.tape`), rules);

  it('catches another date if it covered the date', () => {
    expect(verify('18703b7', { ...game, step })).toMatchObject({ ok: false, firstBadTick: 1 });
  });

  it('says so if it did not cover all of the world', () => {
    expect(verify('197d0e7', game).message).toContain('leaves out some of what this world holds');
    const whole = pad.verifyReplay(open('197d0e7/players.tape'), gameOf('players'));
    expect(whole.message).toMatch(/^All \d+ checksums agree\.$/);
  });

  it('names the field that differs from its kept state, and no other', () => {
    const start = () => ({ ...game.start(), jumps: 9 });
    expect(verify('197d0e7', { ...game, start }).message).toContain('jumps was 0, and is 9.');
  });
});

describe('the old rules', () => {
  const game = gameOf('pipe-drift');
  const recording = open('197d0e7/pipe-drift.tape');

  it('are those of the tape alone', () => {
    expect(runReplay(recording, game).state.x).not.toBe(0);
    expect(runReplay({ ...recording, rules: undefined }, game).state.x).toBe(0);
  });

  it("go onto a takeover's tape with the input that was played under them", () => {
    const [replay, tape] = [new pad.Replay(recording, game), pad.memoryTape()];
    replay.seek(8);
    replay.takeOver(NEVER, tape);
    const { x } = replay.state;
    replay.dispose();
    const saved = pad.orThrow(pad.encodeTape(tape.recording()));
    expect([runReplay(saved, game).state.x, x > 0]).toEqual([x, true]);
  });

  it('outlast a calibration in the pipeline', () => {
    const calibration = {
      [recording.events[0].event.id]: { PadLeftX: { min: -1, centre: 0, max: 1 } },
    };
    const input = (raw$, clock) => game.input(raw$.pipe(pad.calibrate(calibration)), clock);
    const { x } = runReplay(recording, game).state;
    expect(runReplay(recording, { ...game, input }).state.x).toBeCloseTo(x, 3);
  });
});
