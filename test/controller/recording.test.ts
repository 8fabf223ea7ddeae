import * as pad from 'marblepad';
import { runReplay } from 'marblepad/marbles';
import { interval, map as mapTo, take, timer } from 'rxjs';
import { describe, expect, it } from 'vitest';
import { key } from '../support/lanes.js';
import { brief, game, rig } from '../support/rig.js';

const replayed = (tape, map = game, options?) =>
  runReplay(pad.orThrow(pad.encodeTape(tape.recording())), {
    input: pad.controllerPipeline(map, options),
  }).outputs.map(({ event }) => event);
const eventsOf = (states) => states.flatMap(({ events }) => events.map(brief));

it('starts a replay with the key down that was held when recording began', () => {
  const { devices, input, states } = rig();
  devices.press('KeyD').wait(25);
  const tape = input.record();
  devices.wait(17).release('KeyD').wait(17);
  expect(replayed(tape)).toEqual(states.slice(1));
  expect(states.slice(1).map((state) => [state.pressed('steer'), state.events.map(brief)])).toEqual(
    [
      [true, []],
      [false, ['steer release']],
    ],
  );
});

it("keeps live input out of a playback, except the master state's, and leaves nothing held", async () => {
  const { devices, input, heard } = rig();
  const tape = input.record();
  devices.press('KeyD').tap('F2').waitTicks(9).release('KeyD');
  input.stop();
  heard();

  const ended = input.play(tape.recording());
  input.on('shot', 'press', () => input.stop());
  devices.waitTicks().press('Space').waitTicks().press('F2');
  await ended;
  devices.release('Space').waitTicks();
  expect(heard()).toEqual(['steer press', 'shot press', 'steer playback']);
  expect(input.state.justCancelled('steer')).toBe(true);
});

it('does not bring a cancelled key back by starting to record', () => {
  const { devices, input, heard } = rig();
  devices.press('Space');
  input.reset();
  input.record();
  devices.waitTicks();
  expect(input.state.pressed('jump')).toBe(false);
  devices.release('Space').press('Space');
  expect(heard()).toEqual(['jump press', 'jump layer', 'jump press']);
});

it('runs one more tick for input that none has seen, and only then', () => {
  const { devices, input, states } = rig();
  const tape = input.record();
  devices.wait(20);
  expect(replayed(tape)).toEqual(states);
  devices.press('Space');
  expect(replayed(tape).map(({ events }) => events.map(brief))).toEqual([[], ['jump press']]);
});

describe('a call from a timer', () => {
  const through = (clock) => pad.deriveAction('leap', 'jump', pad.longPress(20, clock));

  it.each([['pause'], ['reset'], ['enter', 'menu']])(
    'to %s waits for the end of a long press',
    (method, name) => {
      const { devices, input, states, heard } = rig({ through });
      input.on('leap', 'press', () => input[method](name));
      const tape = input.record();
      devices.press('Space').wait(40);
      input.resume();
      devices.wait(40);
      expect(heard()).toEqual(['jump press', 'leap press', 'leap release', 'jump layer']);
      expect(replayed(tape, game, { through })).toEqual(states);
    },
  );

  it('keeps its place before a call that an earlier one causes', () => {
    const { devices, input } = rig();
    input.on('jump', 'press', () => input.resume());
    timer(5, input.clock).subscribe(() => (input.trigger('jump'), input.pause()));
    devices.wait(5);
    expect(input.isPaused).toBe(false);
  });

  it('lands on a whole millisecond, so that the tape can be saved', () => {
    const { devices, input, states } = rig();
    const tape = input.record();
    interval(1000 / 60, input.clock)
      .pipe(take(4))
      .subscribe((n) => input.trigger('jump', (n + 1) % 2));
    devices.wait(100);
    expect(
      tape
        .recording()
        .events.slice(-4)
        .map(({ time }) => time),
    ).toEqual([17, 34, 50, 67]);
    expect(replayed(tape)).toEqual(states);
  });

  it('comes after the tick of its instant, as input from a timer does', () => {
    const clock = new pad.GameClock();
    const source = timer(17, clock).pipe(mapTo(() => key('Space')));
    const { input, states } = rig({ clock, devices: () => source });
    const tape = input.record();
    clock.advanceBy(34);
    expect(states.map((state) => state.pressed('jump'))).toEqual([false, true]);
    expect(replayed(tape)).toEqual(states);
  });
});

describe('what was eased back below its press point', () => {
  const map = pad.inputMap({
    gas: 'PadRightTrigger',
    back: pad.halfAxis('PadLeftX', 'negative'),
    duck: pad.halfAxis('PadLeftY', 'positive'),
    aim: pad.stick('PadRightStick', { deadzone: 0 }),
  });

  it.each([
    ['gas', ({ devices }, level) => devices.set('PadRightTrigger', level)],
    ['gas', ({ input }, level) => input.trigger('gas', level)],
    ['back', ({ devices }, level) => devices.tilt('PadLeftStick', -level, 0.45)],
    ['aim', ({ devices }, level) => devices.tilt('PadRightStick', 0, level)],
  ])('stays pressed when a recording starts: %s', (action, move) => {
    const parts = rig({}, map);
    for (const level of [1, 0.45]) move(parts, level);
    parts.devices.waitTicks();
    parts.heard();
    const tape = parts.input.record();
    parts.devices.wait(17);
    const [state] = replayed(tape, map);
    expect([parts.heard(), state.pressed(action), state.pressed('duck'), state]).toEqual([
      [],
      true,
      false,
      parts.input.state,
    ]);
  });

  it('is not pressed by the recording if it never got there', () => {
    const { devices, input } = rig({}, map);
    devices.set('PadRightTrigger', 0.45);
    input.record();
    devices.waitTicks();
    expect([input.state.pressed('gas'), input.state.value('gas')]).toEqual([false, 0.45]);
  });
});

describe('a state that was added with interactions', () => {
  const car = {
    map: pad.inputMap({ door: 'KeyE' }),
    through: (clock) => pad.deriveAction('getOut', 'door', pad.longPress(20, clock)),
  };
  function drive(state = car) {
    const parts = rig();
    const tape = parts.input.record();
    parts.input.addState('car', state).enter('car');
    parts.devices.press('KeyE').wait(50);
    return { ...parts, tape };
  }

  it('is not replayed without them', () => {
    expect(() => replayed(drive().tape)).toThrow(
      /state "car" has interactions.*states of the pipeline/,
    );
  });

  it('replays where the pipeline has them', () => {
    const { tape, states } = drive();
    expect(eventsOf(states)).toContain('getOut press');
    expect(replayed(tape, game, { states: { car } })).toEqual(states);
  });

  it('plays in its controller after it was removed, or added again without them', () => {
    const { devices, input, states, tape } = drive();
    input.removeState('car');
    input.addState('car', { map: car.map }).enter('car');
    devices.release('KeyE').press('KeyE').wait(50);
    input.stop();
    const live = states.splice(0);
    input.play(tape.recording());
    while (input.isPlaying) devices.wait(1);
    expect([states, eventsOf(live).filter((event) => event === 'getOut press').length]).toEqual([
      live,
      1,
    ]);
  });
});

it('leaves no trace of removed states on a tape, and keeps no memory for them', () => {
  const { input } = rig({ states: {} });
  const churn = (from, to) => {
    for (let n = from; n < to; n++) {
      input
        .addState(`room${n}`, { map: pad.inputMap({ [`use${n}`]: 'KeyE', go: 'KeyW' }) })
        .enter(`room${n}`);
      input.removeState(`room${n}`);
    }
    globalThis.gc();
    return process.memoryUsage().heapUsed;
  };
  const before = churn(0, 2000);
  expect((churn(2000, 6000) - before) / 4000).toBeLessThan(200);
  expect(input.record().recording().events).toHaveLength(4);
});

it('does not bring back a state of the options that was removed', () => {
  const ghost = {
    map: {},
    through: (clock) => () =>
      timer(20, clock).pipe(mapTo(() => ({ action: 'boo', phase: 'press', value: 1 }))),
  };
  const { devices, input, states } = rig({ states: { ghost } });
  input.removeState('ghost');
  const tape = input.record();
  devices.wait(50);
  expect([eventsOf(states), replayed(tape, game, { states: { ghost } })]).toEqual([[], states]);
});
