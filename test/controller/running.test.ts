import * as pad from 'marblepad';
import { runReplay } from 'marblepad/marbles';
import { map, NEVER } from 'rxjs';
import { describe, expect, it } from 'vitest';
import { collect } from '../support/lanes.js';
import { rig } from '../support/rig.js';
import { standInTab } from '../support/tab.js';

const fail = (message) => () => {
  throw new Error(message);
};

describe('a controller', () => {
  it('runs on animation frames, draws after each, and stops when it is disposed', () => {
    const [tab, drawn] = [standInTab(), []];
    const { input, states } = rig({ fps: 10, maxStep: 250 });
    input.run((fraction) => drawn.push([states.length, fraction]));
    [0, 70, 130, 5000].forEach(tab.frameAt);
    input.dispose();
    tab.frameAt(5100);
    expect(drawn).toEqual([
      [0, 0],
      [0, 0.7],
      [1, 0.3],
      [3, 0.8],
    ]);
  });

  it('runs without drawing, and has no fraction with a variable step', () => {
    const tab = standInTab();
    const { input, states } = rig({ fps: 'variable' });
    input.run();
    [0, 20].forEach(tab.frameAt);
    expect([states.length, input.fraction]).toEqual([2, 0]);
  });

  it("tells each tick its length, and gives state$ none of a pause's", () => {
    const { input, devices } = rig();
    const [lengths, emitted] = [[], collect(input.state$)];
    input.onTick((_state, _tick, ms) => lengths.push(ms));
    devices.waitTicks(2);
    input.pause();
    devices.waitTicks(2);
    input.resume();
    devices.waitTicks(1);
    expect([lengths, emitted.length]).toEqual([[17, 16, 16], 3]);
  });

  it('keeps the statuses that it gave out right, while other actions come and go', () => {
    const { input, devices } = rig();
    const jump = input.action('jump');
    const read = () => [jump.pressed, jump.justPressed, jump.justReleased];
    const steps = [
      () => devices.press('Space').press('KeyA'),
      () => devices,
      () => devices.release('Space'),
      () => devices.release('KeyA'),
    ];
    expect(steps.map((step) => (step().waitTicks(), read()))).toEqual([
      [true, true, false],
      [true, false, false],
      [false, false, true],
      [false, false, false],
    ]);
  });

  it('tells its devices which controls are in use, as states and seats change', () => {
    let used;
    const devices = (_builtIn, used$) => (
      used$.subscribe((map) => (used = Object.values(map).flat())),
      NEVER
    );
    const players = pad.localPlayers({
      join: ['KeyJ', 'KeyK'],
      keyboardSeats: [['KeyJ'], ['KeyK']],
    });
    const { input } = rig({ devices, players });
    const uses = () => ['Enter', 'KeyJ', 'KeyK'].filter((control) => used.includes(control));
    const steps = [
      () => input.join('keyboard'),
      () => input.enter('menu'),
      () => input.setJoining(false),
    ];
    expect([uses(), ...steps.map((step) => (step(), uses()))]).toEqual([
      ['KeyJ', 'KeyK'],
      ['KeyK'],
      ['Enter', 'KeyK'],
      ['Enter'],
    ]);
  });

  it('puts its tick rate on a tape, and a capture that is under way', () => {
    const { input, devices } = rig({ fps: 50 });
    input.capture({ devices: [] }).subscribe();
    const tape = input.record();
    devices.press('Space').wait(20);
    const { outputs } = runReplay(tape.recording(), {
      input: pad.controllerPipeline({}, { fps: 50 }),
    });
    expect([tape.recording().fps, outputs[0].event.events]).toEqual([50, []]);
  });

  it.each([60, 'variable'])('lets true timing move its clock, at fps %s', (fps) => {
    const timing = { stamp: () => (raw$) => raw$, advance: (clock) => clock.advanceBy(7) };
    const { input } = rig({ fps, timing });
    input.update(50);
    expect(input.clock.now()).toBe(7);
  });

  it.each([-1, NaN, undefined])('refuses an update of %s ms', (ms) => {
    expect(() => rig().input.update(ms)).toThrow('update: ms must be at least 0');
  });

  it('runs every tick handler that is still on, and then throws all that they threw', () => {
    const { input, states } = rig();
    input.onTick(() => last.unsubscribe());
    input.onTick(fail('one'));
    input.onTick(fail('two'));
    const last = input.onTick(fail('three'));
    expect(() => input.update(17)).toThrow(
      new AggregateError([new Error('one'), new Error('two')], 'Handlers threw.'),
    );
    expect(states).toHaveLength(1);
  });

  it.each([
    ['an action', (input, handle) => input.on('jump', 'press', handle)],
    ['a tick', (input, handle) => input.onTick(handle)],
  ])('lets the handlers of %s come and go while they are being called', (_, on) => {
    const { input, devices } = rig();
    const calls = [];
    const add = (name, then?) => on(input, () => (calls.push(name), then?.()));
    const first = add('a', () => {
      for (const each of [first, second, last]) each.unsubscribe();
      add('new');
    });
    const second = add('b');
    add('c');
    const last = add('d');
    const callOnce = () => {
      devices.tap('Space');
      input.update(17);
      return calls.splice(0);
    };
    expect([callOnce(), callOnce()]).toEqual([
      ['a', 'c'],
      ['c', 'new'],
    ]);
  });

  it('stops for good at an error in its interactions', () => {
    const { input, devices, heard } = rig({ through: () => map(fail('broken')) });
    devices.tap('Space');
    expect(heard()).toEqual(['broken']);
    expect(() => input.update(17)).toThrow('broken');
  });

  it.each(['game', 'master'])('refuses a state named %s', (name) => {
    expect(() => pad.controllerPipeline({}, { states: { [name]: { map: {} } } })).toThrow(
      `The state "${name}" is built in.`,
    );
  });
});
