import fc from 'fast-check';
import * as pad from 'marblepad';
import { runReplay } from 'marblepad/marbles';
import { describe, expect, it } from 'vitest';
import { collect } from '../support/lanes.js';
import { forAll } from '../support/properties.js';
import { rig } from '../support/rig.js';

const map = pad.inputMap({
  move: pad.vector({ up: 'KeyW', down: 'KeyS', left: 'KeyA', right: 'KeyD' }),
  save: pad.chord('Control', 'KeyO'),
});
const options = {
  master: pad.inputMap({ print: pad.chord('Control', 'KeyP') }),
  resume: ['KeyW'],
  states: {
    chat: { map: pad.inputMap({ send: 'Enter', all: pad.chord('Control', 'KeyA') }) },
    car: { map: pad.inputMap({ gas: 'KeyR', horn: 'KeyD' }), resume: true, claims: [] },
  },
};
const WORD = [...'PASSWORD'].map((letter) => `Key${letter}`);
const type = (devices, keys = WORD) => keys.forEach((key) => devices.tap(key).wait(30));
const setUp = (more?) => rig({ ...options, ...more }, map);
const keysOn = (tape) => [
  ...new Set(
    tape
      .recording()
      .events.flatMap(({ event }) => (event.device === 'keyboard' ? event.control : [])),
  ),
];
const replayed = (tape, more?) =>
  runReplay(pad.orThrow(pad.encodeTape(tape.recording())), {
    input: pad.controllerPipeline(map, { ...options, ...more }),
  }).outputs.map(({ event }) => event);

describe.each([
  ['one player', {}],
  ['players whom any key seats', { players: pad.localPlayers() }],
])('the tape of %s', (_, more) => {
  it.each([
    ['under a chat state', (input) => input.enter('chat')],
    ['during a pause', (input) => input.pause()],
    ['during a capture', (input) => input.capture({ devices: ['pad'] }).subscribe()],
  ])('does not spell a word that is typed %s', (_, begin) => {
    const { devices, input, states } = setUp(more);
    const [tape, raw] = [input.record(), collect(input.raw$)];
    begin(input);
    type(devices);
    expect(keysOn(tape)).toEqual([]);
    expect(raw.filter(({ value }) => value).map(({ control }) => control)).toEqual(WORD);
    expect(replayed(tape, more)).toEqual(states);
  });

  it('does not have the letters that are down as it starts', () => {
    const { devices, input } = setUp(more);
    input.enter('chat');
    for (const key of new Set(WORD)) devices.press(key);
    const tape = input.record();
    for (const key of new Set(WORD)) devices.release(key);
    expect(keysOn(tape)).toEqual([]);
  });
});

it('does not spell a word while joining is closed', () => {
  const { devices, input } = setUp({ players: pad.localPlayers() });
  input.setJoining(false);
  const tape = input.record();
  type(devices);
  expect([keysOn(tape), input.players]).toEqual([[], []]);
});

it('has only the bound letters of a word that is typed into the game', () => {
  const { devices, input } = setUp();
  const tape = input.record();
  type(devices);
  expect(keysOn(tape)).toEqual(['KeyA', 'KeyS', 'KeyW', 'KeyD']);
});

it.each([false, true])(
  'takes a held key once a state resumes it; held from before: %s',
  (isEarly) => {
    const { devices, input, states, heard } = setUp();
    input.enter('chat');
    if (isEarly) devices.press('KeyW').press('KeyA');
    const tape = input.record();
    if (!isEarly) devices.press('KeyW').press('KeyA');
    devices.wait(20);
    input.leave('chat');
    devices.wait(20).release('KeyA').release('KeyW').wait(20);
    expect([heard(), keysOn(tape)]).toEqual([['move press', 'move release'], ['KeyW']]);
    expect(replayed(tape)).toEqual(states);
  },
);

it('resumes a key that was withheld from a tape that has ended since', () => {
  const { devices, input, heard } = setUp();
  input.record();
  devices.press('KeyR');
  input.stop();
  input.enter('car');
  expect(heard()).toEqual(['gas press']);
});

it('takes a chord in either order', () => {
  const { devices, input, states, heard } = setUp();
  const tape = input.record();
  devices.press('KeyO').wait(20).tap('ControlLeft').release('KeyO');
  devices.press('ControlLeft').tap('KeyO').release('ControlLeft').wait(20);
  expect(heard()).toEqual(['save press', 'save release', 'save press', 'save release']);
  expect(replayed(tape)).toEqual(states);
});

it('lets a capture have a key that the tape leaves out', () => {
  const { devices, input } = setUp();
  input.record();
  const captures = collect(input.capture());
  devices.tap('KeyZ');
  expect(captures).toMatchObject([{ binding: 'KeyZ' }]);
});

describe('any keys and changes of state', () => {
  const KEYS = ['KeyW', 'KeyA', 'KeyD', 'KeyO', 'KeyP', 'KeyR', 'KeyX', 'Enter', 'ControlLeft'];
  const CALLS = {
    chat: (input) => input.enter('chat'),
    hush: (input) => input.leave('chat'),
    drive: (input) => input.enter('car'),
    walk: (input) => input.leave('car'),
    pause: (input) => input.pause(),
    resume: (input) => input.resume(),
    reset: (input) => input.reset(),
    rebind: (input) => input.setMap('game', { ...map, save: ['KeyX'] }),
  };
  const anySteps = fc.array(fc.constantFrom(...KEYS, ...KEYS, ...Object.keys(CALLS)), {
    size: 'max',
    maxLength: 60,
  });

  function play(steps, records, onStep?) {
    const { devices, input, states } = setUp();
    const [tape, down] = [records && input.record(), new Set()];
    for (const step of steps) {
      if (step in CALLS) CALLS[step](input);
      else if (down.delete(step)) devices.release(step);
      else {
        down.add(step);
        devices.press(step);
      }
      devices.waitTicks();
      onStep?.(input, down);
    }
    return { tape, states };
  }

  it('play the same whether or not a tape is running', () =>
    forAll([anySteps], (steps) => {
      const actions = ['move', 'save', 'print', 'send', 'all', 'gas', 'horn'];
      const levels = ({ states }) =>
        states.map((state) =>
          actions.map((action) => [state.pressed(action), state.vector(action)]),
        );
      expect(levels(play(steps, true))).toEqual(levels(play(steps, false)));
    }));

  it('leave no key on the tape that no state could use while it was down', () =>
    forAll([anySteps], (steps) => {
      // The master has a chord with Control, so that key is always of use.
      const usable = new Set(['ControlLeft']);
      const { tape } = play(steps, true, (input, down) => {
        const open = Object.keys(input.states).filter((name) => input.isEntered(name));
        for (const name of open) {
          if (name === 'game' && (input.isPaused || open.includes('chat'))) continue;
          for (const binding of Object.values(input.states[name].map).flat()) {
            if (binding.type === 'chord' && !down.has('ControlLeft')) continue;
            for (const key of down) if (JSON.stringify(binding).includes(key)) usable.add(key);
          }
        }
      });
      expect(keysOn(tape).filter((key) => !usable.has(key))).toEqual([]);
    }));
});
