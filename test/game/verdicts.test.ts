import * as pad from 'marblepad';
import { assertDeterministic } from 'marblepad/marbles';
import { describe, expect, it } from 'vitest';
import { recordingOf } from '../support/lanes.js';
import { game as map, rig } from '../support/rig.js';

const input = pad.controllerPipeline(map);

function recordRun(game, keep = () => undefined) {
  const { input, devices } = rig();
  const [tape, world] = [input.record(), game.start()];
  tape.checksum(0, world, keep(world));
  input.onTick((state, tick) => {
    game.step(world, state, tick);
    tape.checksum(tick, world, keep(world));
  });
  devices.waitTicks(300);
  input.stop();
  return tape.recording();
}

const gameWith = (change) => ({
  input,
  start: () => ({ entities: Array.from({ length: 13 }, () => ({ vx: 1.5 })), name: 'a' }),
  step: (world, _, tick) => void (tick === 5 && change?.(world)),
});

describe('verifyReplay', () => {
  const kept = recordRun(gameWith(), pad.keptState);

  it.each([
    [(world) => (world.entities[12].vx = 1.25), 'entities[12].vx was 1.5, and is 1.25.'],
    [(world) => world.entities.pop(), 'entities[12] was an object, and is missing.'],
    [(world) => (world['hit points'] = 3), '["hit points"] was missing, and is 3.'],
    [(world) => (world.name = '\u001b[2J'), 'name was "a", and is "\\u001b[2J".'],
  ])('names the field from kept states, in either format: %#', (change, message) => {
    for (const encode of [pad.encodeTape, pad.encodeJsonLines]) {
      const recording = pad.orThrow(pad.decodeRecording(pad.orThrow(encode(kept))));
      expect(pad.verifyReplay(recording, gameWith(change)).message).toContain(
        `differs at tick 5. ${message}`,
      );
    }
  });

  it('says that a cut tape is incomplete', () => {
    const bytes = pad.orThrow(pad.encodeTape(recordRun(gameWith())));
    const cut = pad.orThrow(pad.decodeTape(bytes.subarray(0, bytes.length / 2)));
    expect(pad.verifyReplay(cut, gameWith()).message).toMatch(
      /agree\. The recording is incomplete/,
    );
  });

  it('does not pass a replay that crashes after its last checksum', () => {
    const early = { ...kept, checksums: kept.checksums.slice(0, 3) };
    const crash = gameWith((world) => world.boss.hp--);
    expect(pad.verifyReplay(early, gameWith()).ok).toBe(true);
    expect(() => pad.verifyReplay(early, crash)).toThrow('The game threw at tick 5');
  });

  it('refuses an empty state and an async start, and knows a wrong seed', () => {
    const hollow = { input, start: () => ({}), step() {} };
    expect(() => pad.verifyReplay(recordRun(hollow), hollow)).toThrow('they prove nothing');
    expect(() => pad.verifyReplay(kept, { ...hollow, start: async () => ({}) })).toThrow(
      'must not be async',
    );
    expect(pad.verifyReplay(kept, hollow).message).toMatch(/^The replay differs at the start/);
  });
});

it('has assertDeterministic name the field after more states than it keeps', () => {
  const start = () => ({ text: 'x'.repeat(2 ** 20), luck: 0 });
  const step = (world, _, tick) => void (tick === 20 && (world.luck = Math.random()));
  expect(() => assertDeterministic(recordingOf(350), { input, start, step })).toThrow(
    'tick 20. luck was 0.',
  );
});

it('refuses at once to replay a recording whose times are dates', () => {
  expect(() => new pad.Replay(recordingOf(1.8e12), gameWith())).toThrow('not Date.now() values');
});

it('has assertDeterministic compare the worlds of a recording too short for a tick', () => {
  const game = { input, start: () => ({ luck: Math.random() }), step() {} };
  expect(() => assertDeterministic(recordingOf(5), game)).toThrow('at the start. luck was 0.');
});

it('refuses a checksumOf that returns nothing', () => {
  const game = { ...gameWith(), checksumOf: (world) => world.missing };
  expect(() => assertDeterministic(recordingOf(50), game)).toThrow('checksumOf returned undefined');
});
