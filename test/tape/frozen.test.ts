import * as pad from 'marblepad';
import { runReplay } from 'marblepad/marbles';
import { frameCodec, matchSimulation } from 'marblepad/net';
import { describe, expect, it } from 'vitest';
import { codec } from '../support/online.js';
import { rulesOf } from '../support/session.js';
import * as pipeGame from '../support/pipe-game.js';
import * as samples from '../support/samples.js';

const { frozen, defaultBindings } = samples;

it.each([
  ['raw-v1.tape', { ...samples.rawSample, rules: 2 }],
  ['raw-v1.jsonl', { ...samples.rawSample, rules: 2 }],
  ['actions-v1.tape', { ...samples.actionSample, rules: 2 }],
  ['actions-v1.jsonl', { ...samples.actionSample, rules: 2 }],
  ['actions-v0.stem', samples.actionSample],
])('opens %s whole', (name, recording) => {
  expect(pad.orThrow(pad.decodeRecording(frozen(name)))).toStrictEqual(recording);
});

it('opens bindings-v1.json whole', () => {
  expect(pad.orThrow(pad.loadBindings(frozen('bindings-v1.json'), defaultBindings))).toEqual({
    map: samples.changedBindings,
    warnings: [],
  });
});

it('opens calibration-v1.json whole', () => {
  expect(pad.orThrow(pad.loadCalibration(frozen('calibration-v1.json')))).toEqual(
    samples.calibrationSample,
  );
});

it('replays the commands of controller-v1.tape, and agrees with its checksums', () => {
  const recording = pad.orThrow(pad.decodeTape(frozen('controller-v1.tape')));
  const simulation = {
    input: pad.controllerPipeline(defaultBindings),
    start: () => ({}),
    step: (_, state, tick) => ({
      tick,
      jump: state.pressed('jump'),
      list: [1.5, 'a', null, new Set([true])],
    }),
  };
  const ticks = runReplay(recording, simulation).outputs.map(({ event }) =>
    event.events
      .map(({ action, phase, cancelled }) => `${action} ${cancelled ?? phase}`)
      .join(', '),
  );
  expect(ticks).toEqual([
    'jump press',
    'jump layer, accept press, accept release',
    'jump press',
    'jump layer, fire press',
    'fire layer',
  ]);
  expect(pad.verifyReplay(recording, simulation)).toMatchObject({ ok: true, checked: 5 });
});

it.each(['controller-v2.tape', 'controller-v2.jsonl'])(
  'replays %s, which has a list in resume',
  (name) => {
    const recording = pad.orThrow(pad.decodeRecording(frozen(name)));
    const simulation = {
      input: pad.controllerPipeline({}),
      start: () => 0,
      step: (_, state) => state,
    };
    const [{ event: state }] = runReplay(recording, simulation).outputs;
    expect([state.pressed('drive'), state.pressed('door')]).toEqual([true, false]);
    expect(pad.verifyReplay(recording, simulation)).toMatchObject({ ok: true, checked: 1 });
  },
);

describe.each(['players-v2.tape', 'players-v2.jsonl'])('%s', (name) => {
  const recording = () => pad.orThrow(pad.decodeRecording(frozen(name)));
  const simulation = {
    input: pad.controllerPipeline({}, { players: pad.localPlayers() }),
    start: () => ({}),
    step: (_, state, tick) => ({ tick, players: state.players, second: state.player(2).events }),
  };

  it('has its seats, its toggle, its pedal and its message', () => {
    const states = runReplay(recording(), simulation).outputs.map(({ event }) => event);
    const second = states[3].player(2);
    expect(states.map(({ players }) => players.join())).toEqual(['1', '1,2', '1,2', '1,2', '2']);
    expect([second.pressed('crouch'), second.value('gas'), second.justPressed('jump')]).toEqual([
      true,
      1,
      true,
    ]);
    expect(pad.gameMessages('shop').read(states[3])).toEqual([{ buy: 'épée' }]);
    expect(pad.verifyReplay(recording(), simulation)).toMatchObject({ ok: true, checked: 5 });
  });

  it('names a difference from its kept states', () => {
    const step = (...given) => ({ ...simulation.step(...given), tick: 0 });
    expect(pad.verifyReplay(recording(), { ...simulation, step }).message).toContain(
      'tick was 1, and is 0',
    );
  });
});

it.each([
  ['pipe-v3.tape', pipeGame.game],
  ['pipe-v3.jsonl', pipeGame.game],
  ['match-v3.tape', matchSimulation(pipeGame.game, { codec: pipeGame.codec, seats: 2 })],
])('verifies %s, in which a player rebinds in a pause', (name, game) => {
  const recording = pad.orThrow(pad.decodeRecording(frozen(name)));
  expect(pad.verifyReplay(recording, game)).toMatchObject({ ok: true });
  expect(runReplay(recording, game).state.punches).toEqual([1, 2]);
});

it('verifies a match with a seed, hellos, messages and a return', () => {
  const simulation = matchSimulation(rulesOf(), { codec, seats: 2 });
  const recording = pad.orThrow(pad.decodeTape(frozen('match-session-v3.tape')));
  expect(pad.verifyReplay(recording, simulation)).toMatchObject({ ok: true, checked: 5 });
  expect(runReplay(recording, simulation).state).toMatchObject({
    hellos: [{ hero: 'fox' }, 'hare'],
    heard: [
      { tick: 31, message: { buy: 'é' } },
      { tick: 201, message: 'resign' },
    ],
  });
});

it("verifies a match of 197d0e7, whose 'motion' had steps of 1/8 and whose seed is in the header", () => {
  const game = {
    start: ([seed]) => ({ angle: seed }),
    step: (world, [input]) => void (world.angle += input.delta('look').x),
    // A match of that release knew no ending.
    isOver: ({ angle }) => angle > 6,
  };
  const simulation = matchSimulation(game, { codec: frameCodec({ look: 'motion' }), seats: 1 });
  const recording = pad.orThrow(pad.decodeTape(frozen('match-motion-v2.tape')));
  expect(pad.verifyReplay(recording, simulation)).toMatchObject({ ok: true, checked: 5 });
  expect(runReplay(recording, simulation).state).toEqual({ angle: 12.5 });
});
