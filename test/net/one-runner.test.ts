import * as pad from 'marblepad';
import { checkDeterminism, deterministic } from 'marblepad/determinism';
import { runReplay } from 'marblepad/marbles';
import { frameCodec, matchSimulation, rollback, syncTest } from 'marblepad/net';
import { readFileSync } from 'node:fs';
import { lastValueFrom, of } from 'rxjs';
import { describe, expect, it } from 'vitest';
import { codec, stateOf } from '../support/online.js';

const alone = (game, options?) =>
  rollback(game, { codec, seats: ['local'], scheduler: new pad.GameClock(), ...options });
const synced = (game, options?) => syncTest(game, { codec, ...options });
const afterThreeTicks = async (operator) =>
  (await lastValueFrom(of(...Array(3).fill(stateOf({}))).pipe(operator))).world;

const timed = { start: () => [], step: (all, _, __, ms) => [...all, ms], clone: (all) => all };

describe.each([
  ['rollback', alone],
  ['syncTest', synced],
])('%s', (_, play) => {
  it("gives step each tick's ms", async () => {
    expect(await afterThreeTicks(play(timed))).toEqual([17, 16, 17]);
    expect(await afterThreeTicks(play(timed, { fps: 50 }))).toEqual([20, 20, 20]);
  });

  it("times a deterministic game with fps: 'variable'", async () => {
    const game = deterministic({ ...timed, step: () => [performance.now()] }, { fps: 'variable' });
    expect(await afterThreeTicks(play(game))).toEqual([50]);
  });

  it('takes null for the next world, as a replay does', async () =>
    expect(await afterThreeTicks(play({ ...timed, step: () => null }))).toBe(null));

  it.each(['start', 'step'])('refuses an async %s', (name) =>
    expect(afterThreeTicks(play({ ...timed, [name]: async () => [] }))).rejects.toThrow(
      `The game's ${name} returned a promise`,
    ),
  );
});

it('replays a match with the ms that it was played with', async () => {
  const tape = pad.memoryTape();
  const world = await afterThreeTicks(alone(timed, { tape }));
  const simulation = matchSimulation(timed, { codec, seats: 1 });
  expect(runReplay(tape.recording(), simulation).state).toEqual(world);
});

it('gives no ms to the steps of a match that was taped without', () => {
  const bytes = readFileSync('test/determinism/fixtures/match-30.tape');
  const options = { codec: frameCodec({ fire: 'button' }), seats: 1, fps: 30 };
  const { state } = runReplay(bytes, matchSimulation(timed, options));
  expect(new Set(state)).toEqual(new Set([undefined]));
});

it.each([
  ['rollback', alone],
  ['syncTest', synced],
  ['matchSimulation', (game) => matchSimulation(game, { codec, seats: 1 })],
  ['deterministic', deterministic],
  ['checkDeterminism', checkDeterminism],
  ['Replay', (game) => new pad.Replay(pad.memoryTape().recording(), game)],
])('%s names the function that a game lacks', (place, use) =>
  expect(() => use({ ...timed, input: () => of(), step: undefined })).toThrow(
    new RegExp(`^${place}: the game must be .* without a step function`),
  ),
);
