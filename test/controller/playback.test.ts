import * as pad from 'marblepad';
import { runReplay } from 'marblepad/marbles';
import { Subject } from 'rxjs';
import { describe, expect, it, vi } from 'vitest';
import { recordingOf } from '../support/lanes.js';
import { brief, game, rig } from '../support/rig.js';

const crouching = { through: () => pad.deriveAction('crouch', 'jump', pad.toggle()) };
const car = pad.inputMap({ horn: 'KeyH' });
const edgesIn = (states, action) =>
  states.flatMap(({ events }) => events.filter((event) => event.action === action).map(brief));

/** Records what `play` does, and starts to replay it. */
function replayed({ devices, input }, play) {
  const tape = input.record();
  play(devices);
  devices.wait(40);
  input.stop();
  return () => {
    input.play(tape.recording());
    while (input.isPlaying) input.update(17);
  };
}

describe('a replayed handler', () => {
  it('opens no capture that would bind a live key', () => {
    const parts = rig();
    const { devices, input } = parts;
    const rebind = ({ binding }) => binding && input.setMap('game', { ...game, jump: [binding] });
    input.on('open', 'press', () => input.capture().subscribe(rebind));
    replayed(parts, () => devices.tap('Escape').tap('KeyJ'))();
    devices.tap('KeyW');
    expect(input.states.game.map.jump).toEqual(['KeyJ']);
  });

  it('leaves the live map alone after it made a derived action fire', () => {
    const ready$ = new Subject();
    const parts = rig({
      through: (clock) => pad.deriveAction('leap', 'jump', pad.inputBuffer(99, ready$, clock)),
    });
    const { devices, input, heard } = parts;
    const replay = replayed(parts, () => devices.tap('Space'));
    input.onTick(() => {
      ready$.next();
      if (input.isPlaying) input.setMap('game', car);
    });
    replay();
    expect([heard().includes('leap press'), input.states.game.map]).toEqual([true, game]);
  });

  it('starts and stops no tape', async () => {
    const parts = rig();
    const { devices, input, states } = parts;
    const replay = replayed(parts, () => devices.tap('Space').wait(60));
    const ends = [];
    input.on(
      'jump',
      'press',
      () => (input.stop(), input.record(), ends.push(input.play(recordingOf(0)))),
    );
    const count = states.splice(0).length;
    replay();
    await Promise.all(ends);
    expect([ends.length, states.length >= count, input.isRecording]).toEqual([1, true, false]);
  });

  it('gives a controller that never added the state its interactions', () => {
    const through = () => pad.deriveAction('beep', 'horn', (horn$) => horn$);
    const [first, second] = [rig(), rig()];
    for (const { input } of [first, second])
      input.on('open', 'press', () => input.addState('car', { map: car, through }).enter('car'));
    const tape = first.input.record();
    first.devices.tap('Escape').tap('KeyH').wait(20);
    second.input.play(tape.recording());
    second.devices.wait(30);
    expect([second.heard(), 'car' in second.input.states]).toEqual([first.heard(), false]);
  });

  it('adds and removes states on the tape alone', () => {
    const parts = rig();
    const { devices, input, heard } = parts;
    const through = () => pad.deriveAction('beep', 'horn', pad.ofPhase('press'));
    input.on('open', 'press', () => input.addState('car', { map: car, through }).enter('car'));
    input.on('beep', 'press', () => input.removeState('car'));
    const replay = replayed(parts, () => devices.tap('Escape').tap('KeyH').tap('Escape'));
    const live = heard();
    replay();
    expect([live.includes('beep press'), heard(), input.isEntered('car')]).toEqual([
      true,
      live,
      true,
    ]);
  });
});

describe('during a playback', () => {
  it("a polling game's calls do not steer the live one", () => {
    const { devices, input } = rig({ fps: 'variable' });
    const frame = () => input.update(16).justPressed('open') && input.pause();
    const tape = input.record();
    devices.tap('Escape');
    frame();
    input.resume();
    frame();
    input.stop();
    input.play(tape.recording());
    while (input.isPlaying) frame();
    expect(input.isPaused).toBe(false);
  });

  it('the watcher can rebind, add a state and let go of a trigger, but not steer', () => {
    const { devices, input, heard } = rig();
    input.trigger('steer');
    input.play(recordingOf(50));
    input.setMap('game', { ...game, jump: ['KeyJ'] });
    input.addState('car', { map: car }).addState('car', { map: {} }).enter('car');
    input.release('steer');
    input.trigger('jump');
    input.removeState('menu');
    input.pause();
    devices.wait(60);
    heard();
    devices.tap('KeyJ').wait(20);
    expect([heard(), input.isPaused, input.isEntered('car'), Object.keys(input.states)]).toEqual([
      ['jump press', 'jump release'],
      false,
      false,
      ['master', 'game', 'menu', 'car'],
    ]);
  });

  it('a master handler can stop it and open a menu at once', () => {
    const { devices, input } = rig();
    input.on('pause', 'press', () => (input.stop(), input.enter('menu'), input.pause()));
    input.play(recordingOf(500));
    devices.press('PadStart');
    expect([input.isPlaying, input.isEntered('menu'), input.isPaused]).toEqual([false, true, true]);
  });

  it('a master key that is held stays held', () => {
    const parts = rig();
    parts.devices.press('F2');
    replayed(parts, () => {})();
    parts.input.record();
    parts.devices.release('F2');
    expect(parts.heard()).toEqual(['shot press', 'shot release']);
  });

  it('a live toggle is off, and comes back', () => {
    const parts = rig(crouching);
    const replay = replayed(parts, () => {});
    parts.devices.tap('Space').waitTicks();
    parts.heard();
    replay();
    parts.devices.waitTicks();
    expect([parts.heard(), parts.input.state.pressed('crouch')]).toEqual([
      ['crouch playback', 'crouch press'],
      true,
    ]);
  });
});

describe('a toggle', () => {
  it.each([0, 1])(
    'stays on through a pause in which its key is pressed, %d ticks after it went on',
    (ticks) => {
      const { devices, input, states } = rig(crouching);
      devices.tap('Space').wait(17 * ticks);
      input.pause();
      devices.wait(50).tap('Space').wait(50);
      input.resume();
      devices.waitTicks();
      expect(edgesIn(states, 'crouch')).toEqual(['crouch press']);
      expect(input.state.pressed('crouch')).toBe(true);
    },
  );

  it.each([['reset'], ['removeState', 'car']])('is cancelled by %s', (method, name) => {
    const { devices, input, heard } = rig();
    input.addState('car', { map: car, through: () => pad.toggle() }).enter('car');
    devices.tap('KeyH');
    input[method](name);
    expect(heard()).toEqual(['horn press', 'horn layer']);
  });

  it('works in a state that was there before without it', () => {
    const { devices, input, heard } = rig();
    input.addState('car', { map: car }).removeState('car');
    input.addState('car', { map: car, through: () => pad.toggle() }).enter('car');
    devices.tap('KeyH');
    expect(heard()).toEqual(['horn press']);
  });
});

describe('a pause', () => {
  it('doubles no edge for a game that polls', () => {
    const { devices, input } = rig({ fps: 'variable' });
    const poll = () => [1, 2].map(() => input.update(16).justPressed('jump'));
    devices.press('Space');
    input.pause();
    const paused = poll();
    input.resume();
    expect([...paused, ...poll()]).toEqual([false, false, true, false]);
  });

  it('lets a bot go on with its next trigger', () => {
    const { input, heard } = rig();
    input.trigger('jump');
    input.pause();
    input.resume();
    input.trigger('jump');
    expect(heard()).toEqual(['jump press', 'jump layer', 'jump press']);
  });
});

describe('a mistake', () => {
  const tapeAt = (fps) => rig({ fps }).input.record().recording();

  it.each([
    ['must be raw input', (input) => input.play(recordingOf(9, [0, { action: 'jump', value: 1 }]))],
    ['fps must be 30, but is 60', (input) => input.play(tapeAt(30))],
  ])('is thrown once, and the controller goes on: %s', (message, slip) => {
    const { devices, input } = rig();
    slip(input);
    expect(() => input.update(17)).toThrow(message);
    devices.press('Space');
    expect([input.update(34).pressed('jump'), input.isPlaying]).toEqual([true, false]);
  });

  it('of tape is thrown at the call, and the recording goes on', () => {
    const { input } = rig();
    const tape = input.record();
    expect(() => input.record(tape)).toThrow(/^record: .* Make a new one\.$/);
    const library = new pad.TapeLibrary({ game: 'test' });
    for (const given of [library, pad.memoryTape, null, 'run.tape'])
      expect(() => input.record(given)).toThrow('library.create()');
    expect(input.isRecording).toBe(true);
    expect(() => input.update(17)).not.toThrow();
  });

  it.each([
    ['pads', pad.padSettings, 'padSettings()'],
    ['players', pad.localPlayers, 'localPlayers()'],
    ['timing', pad.trueTiming, 'trueTiming()'],
  ])('of passing %s uncalled is refused', (option, maker, call) => {
    expect(() => rig({ [option]: maker })).toThrow(`${option} must be ${call}`);
    if (option === 'players')
      expect(() => pad.controllerPipeline(game, { players: maker })).toThrow(call);
  });

  it('of tick rate is refused in a test too', () => {
    const input = pad.controllerPipeline(game);
    expect(() => runReplay(tapeAt('variable'), { input })).toThrow(
      'fps must be variable, but is 60',
    );
  });

  it('in a source is thrown by every update', () => {
    const source = new Subject();
    const { input } = rig({ devices: () => source });
    source.error(new Error('broken'));
    for (const ms of [17, 17]) expect(() => input.update(ms)).toThrow('broken');
  });

  it('of phase is refused', () => {
    expect(() => rig().input.on('jump', 'pressed', vi.fn())).toThrow('on: phase must be one of');
  });
});

describe('a playback with a variable step', () => {
  /** Ten seconds with a tap and some motion in every tenth frame. */
  function recorded(hertz) {
    const parts = rig({ fps: 'variable' });
    const tape = parts.input.record();
    for (let frame = 0; frame < 10 * hertz; frame++) {
      if (frame % 10 === 0) parts.devices.tap('Space').moveMouse(2, 1);
      parts.input.update(1000 / hertz);
    }
    parts.input.stop();
    const live = parts.states.splice(0);
    parts.input.play(tape.recording());
    return { ...parts, live };
  }

  it.each([
    [144, 60],
    [60, 144],
  ])('takes as long as the run, and shows each edge to one poll: %d Hz at %d', (from, to) => {
    const { input, states, live } = recorded(from);
    const [jump, look] = [input.action('jump'), input.action('look')];
    const seen = { frames: 0, presses: 0, releases: 0, events: 0, x: 0, y: 0 };
    for (; input.isPlaying; seen.frames++) {
      const state = input.update(1000 / to);
      seen.presses += jump.justPressed;
      seen.releases += state.justReleased('jump') && !state.justCancelled('jump');
      seen.events += state.events.length;
      seen.x += look.delta.x;
      seen.y += look.delta.y;
    }
    expect(Math.abs(seen.frames - 10 * to)).toBeLessThanOrEqual(1);
    expect(seen).toMatchObject({
      presses: from,
      releases: from,
      events: 3 * from,
      x: 2 * from,
      y: from,
    });
    expect(states).toEqual(live);
  });

  it('gives each frame one tick at the recorded rate, in spite of jitter', () => {
    const { input, live } = recorded(60);
    const polled = live.map((_, frame) => input.update(1000 / 60 + (frame % 2 ? 3 : -3)));
    expect(polled).toEqual(live);
  });
});
