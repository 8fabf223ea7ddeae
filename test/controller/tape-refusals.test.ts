import * as pad from 'marblepad';
import { runReplay } from 'marblepad/marbles';
import { delay, map as mapTo, pipe, timer } from 'rxjs';
import { describe, expect, it } from 'vitest';
import { collect } from '../support/lanes.js';
import { brief, rig } from '../support/rig.js';

const setUp = (map, options?) => rig({ master: {}, states: {}, ...options }, pad.inputMap(map));
const pipelineOf = (map, options?) => pad.controllerPipeline(pad.inputMap(map), options);
const eventsOf = (recording, input) =>
  runReplay(pad.orThrow(pad.encodeTape(recording)), { input }).outputs.flatMap(({ event }) =>
    event.events.map(brief),
  );

function tapeOf({ devices, input }, play) {
  const tape = input.record();
  play(devices, input);
  devices.wait(40);
  tape.checksum(2, { crashes: 0 });
  input.stop();
  return tape.recording();
}

/** The tape as a release before rules 3 wrote it. */
function asOld(recording, rules = 2) {
  const old = ({ id }) => {
    const [type, first, second, ...rest] = JSON.parse(id);
    if (type === 'prime') return JSON.stringify([type, first, rules, ...rest]);
    if (type !== 'define') return id;
    return JSON.stringify([
      type,
      first,
      { ...second, declared: undefined, threshold: undefined, through: undefined },
    ]);
  };
  const events = recording.events.map(({ time, event }) => ({
    time,
    event: event.id ? { ...event, id: old(event) } : event,
  }));
  return { ...recording, events };
}

describe.each([
  ['a tape', (recording) => recording],
  ['an old tape', asOld],
])('%s', (_, age) => {
  const jumping = () =>
    age(tapeOf(setUp({ jump: 'Space', duck: 'KeyS' }), (devices) => devices.tap('Space')));
  const renamed = {
    input: pipelineOf({ hop: 'Space', duck: 'KeyS' }),
    start: () => ({ crashes: 0 }),
    step: (_, state) => void (state.justPressed('hop') && JSON.parse('{')),
  };

  it.each([
    ['runReplay', (recording) => runReplay(recording, renamed)],
    ['verifyReplay', (recording) => pad.verifyReplay(recording, renamed)],
    ['Replay', (recording) => new pad.Replay(recording, renamed).seek(Infinity)],
    [
      'play',
      (recording) => {
        const { input } = setUp({ hop: 'Space', duck: 'KeyS' });
        input.play(recording);
        input.update(50);
      },
    ],
  ])('names the action that was renamed, in %s', (_, replay) => {
    expect(() => replay(jumping())).toThrow(
      'the action "jump" of the state "game", which this game does not have',
    );
  });

  it.each([
    ['adds an action', { jump: 'Space', duck: 'KeyS', dash: 'KeyE' }],
    ['renames one that the tape never used', { jump: 'Space', crouch: 'KeyS' }],
  ])('replays in a game that %s', (_, map) => {
    expect(eventsOf(jumping(), pipelineOf(map))).toEqual(['jump press', 'jump release']);
  });

  it('replays the actions that setMap and addState added', () => {
    const recording = tapeOf(setUp({ jump: 'Space' }), (devices, input) => {
      input.setMap('game', { jump: ['Space'], fly: ['KeyF'] });
      devices.tap('KeyF');
      input.addState('car', { map: { horn: ['KeyH'] } }).enter('car');
      devices.tap('KeyH');
    });
    expect(eventsOf(age(recording), pipelineOf({ jump: 'Space', dash: 'KeyE' }))).toEqual([
      'fly press',
      'fly release',
      'horn press',
      'horn release',
    ]);
  });

  it.each([
    ['bind', pad.bind({ jump: ['Space'] })],
    ['bindControls', pad.bindControls()],
    ['priorityMerge', pad.priorityMerge({ game: { priority: 0, through: (raw$) => raw$ } })],
    ['assignPlayers', pad.assignPlayers()],
  ])('is refused by a plain %s', (name, operator) => {
    expect(() => runReplay(jumping(), { input: (raw$) => raw$.pipe(operator) })).toThrow(
      new RegExp(`${name}: this is a controller's tape.*controllerPipeline`),
    );
  });
});

it("names a renamed action of a renamed state, and of one player's map", () => {
  const players = pad.localPlayers();
  const recording = tapeOf(
    setUp({}, { players, states: { car: { map: { horn: ['KeyH'] } } } }),
    (devices, input) => {
      input.join('keyboard');
      input.player(1).setMap('car', { horn: ['KeyJ'] });
      input.enter('car');
      devices.tap('KeyJ');
    },
  );
  const input = pipelineOf({}, { players, states: { truck: { map: { beep: ['KeyH'] } } } });
  expect(() => eventsOf(recording, input)).toThrow('the action "horn" of the state "car"');
});

it("lets a plain pipe read a live controller's input, while it records", () => {
  const { devices, input } = setUp({});
  const heard = collect(input.raw$.pipe(pad.bind({ jump: ['Space'] })));
  input.record();
  input.pause();
  devices.press('Space');
  expect(heard).toEqual([{ action: 'jump', value: 1 }]);
});

describe('a state that is added twice with different interactions', () => {
  const doorTo = (room) => ({
    map: pad.inputMap({ use: 'KeyE' }),
    through: () => pad.deriveAction(room, 'use', (use$) => use$),
  });
  function house() {
    const parts = setUp({ near: 'KeyN' });
    const { input } = parts;
    let rooms;
    input.on('near', 'press', () => input.addState('door', doorTo(rooms.shift())).enter('door'));
    input.on('use', 'release', () => input.removeState('door'));
    const restart = () => (rooms = ['hall', 'cellar']);
    restart();
    return { ...parts, restart };
  }
  const walk = (devices) => devices.tap('KeyN').tap('KeyE').wait(20).tap('KeyN').tap('KeyE');
  const opened = (events) => events.filter((event) => /(hall|cellar) press/.test(event));

  it('opens both doors in its own controller, where no handler adds them again', () => {
    const parts = setUp({});
    const recording = tapeOf(parts, (devices, input) => {
      for (const room of ['hall', 'cellar']) {
        input.addState('door', doorTo(room)).enter('door');
        devices.tap('KeyE');
        input.removeState('door');
      }
    });
    parts.heard();
    parts.input.play(recording);
    parts.devices.wait(100);
    expect(opened(parts.heard())).toEqual(['hall press', 'cellar press']);
  });

  it('opens both in another controller, whose handlers add them again', () => {
    const { devices, input, heard } = house();
    input.play(tapeOf(house(), walk));
    devices.wait(100);
    expect(opened(heard())).toEqual(['hall press', 'cellar press']);
  });

  it('is refused by a pipeline, which has only one of them', () => {
    const input = pipelineOf({ near: 'KeyN' }, { states: { door: doorTo('hall') } });
    expect(() => eventsOf(tapeOf(house(), walk), input)).toThrow(
      'The tape\'s state "door" has had more than one through',
    );
  });
});

describe('what decides the output', () => {
  const through = () => pad.deriveAction('echo', 'jump', (jump$) => jump$);
  const tap = (devices) => devices.tap('Space');

  it('a through that the pipeline has gained is left out', () => {
    const recording = tapeOf(setUp({ jump: 'Space' }), tap);
    expect(eventsOf(recording, pipelineOf({ jump: 'Space' }, { through }))).toEqual([
      'jump press',
      'jump release',
    ]);
  });

  it('a through that it has lost is missed', () => {
    const recording = tapeOf(setUp({ jump: 'Space' }, { through }), tap);
    expect(() => eventsOf(recording, pipelineOf({ jump: 'Space' }))).toThrow(
      'state "game" has interactions',
    );
  });

  it.each([
    [{ actions: { gas: { press: 0.2 } } }, undefined, 'gas press'],
    [undefined, { press: 0.2 }, 'gas change'],
  ])("the press points are the tape's: %j, and not %j", (live, other, expected) => {
    const map = { gas: 'PadRightTrigger' };
    const recording = tapeOf(setUp(map, { threshold: live }), (devices) =>
      devices.set('PadRightTrigger', 0.3),
    );
    expect(eventsOf(recording, pipelineOf(map, { threshold: other }))).toEqual([expected]);
  });

  it.each([0, 7, 1000, 123_457])(
    'timers with fractions replay, in a recording from %d ms',
    (start) => {
      const beat = (clock) => () =>
        timer(1000 / 60, 1000 / 60, clock).pipe(
          mapTo(() => ({ action: 'beat', phase: 'change', value: clock.now() })),
        );
      const options = { through: (clock) => pipe(beat(clock), delay(0.1, clock)) };
      const { devices, input, states } = setUp({}, options);
      devices.wait(start);
      const tape = input.record();
      states.length = 0;
      devices.wait(1000);
      const { outputs } = runReplay(tape.recording(), { input: pipelineOf({}, options) });
      expect(outputs.slice(0, 60).map(({ event }) => event)).toEqual(states);
    },
  );
});

describe('the rules of a tape', () => {
  const options = { through: () => pad.toggle() };
  const input = pipelineOf({ crouch: 'PadSouth' }, options);
  const recording = () =>
    tapeOf(setUp({ crouch: 'PadSouth' }, options), (devices, input) => {
      input.pause();
      devices.tap('PadSouth');
      input.resume();
    });

  it('decide whether a press in a pause flips a toggle', () => {
    expect([eventsOf(recording(), input), eventsOf(asOld(recording()), input)]).toEqual([
      [],
      ['crouch press'],
    ]);
  });

  it('are refused if they are too new', () => {
    const future = asOld(recording(), 4);
    expect(() => runReplay(future, { input })).toThrow('played by rules 4');
    const text = pad.orThrow(pad.encodeJsonLines(recording()));
    const later = (typeof text === 'string' ? text : new TextDecoder().decode(text)).replace(
      '60,3]',
      '60,4]',
    );
    expect(pad.decodeJsonLines(later).left.fault).toBe('too-new');
  });
});
