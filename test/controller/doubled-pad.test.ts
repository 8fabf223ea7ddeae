// A remapper such as Steam Input shows one pad twice, and either copy may report a press first.
import * as pad from 'marblepad';
import { runReplay } from 'marblepad/marbles';
import { identity, Subject } from 'rxjs';
import { describe, expect, it } from 'vitest';

const map = { jump: ['PadSouth'], pause: ['PadSelect'], bag: ['PadNorth', 'PadLeftTrigger'] };
const states = { bag: { map: { close: ['PadNorth', 'PadLeftTrigger'] } } };
const master = { menu: ['PadStart'] };

function setUp(options?) {
  const raw$ = new Subject();
  const pipeline = pad.controllerPipeline(map, { master, states, ...options });
  const input = pad.createController(pipeline, { devices: () => raw$ });
  const send = (device, control, value) => raw$.next({ device, control, value });
  function tapBoth(control, lag, devices = ['pad0', 'pad1']) {
    for (const value of [1, 0]) {
      for (const device of devices) {
        send(device, control, value);
        input.update(lag);
      }
      input.update(50);
    }
  }
  input.on('bag', 'press', () => input.enter('bag'));
  input.on('close', 'press', () => input.leave('bag'));
  for (const action of ['pause', 'menu'])
    input.on(action, 'press', () => (input.isPaused ? input.resume() : input.pause()));
  return { input, pipeline, send, tapBoth };
}

describe.each([0, 17])('a pad whose copy is %i ms behind', (lag) => {
  it.each([
    ['PadSelect', false],
    ['PadSelect', true],
    ['PadStart', false],
  ])('pauses once and resumes once by %s; resume: %s', (control, resume) => {
    const { input, tapBoth } = setUp({ resume });
    input.record();
    const isPausedAfter = (order) => (tapBoth(control, lag, order), input.isPaused);
    const orders = [undefined, undefined, ['pad1', 'pad0'], ['pad1', 'pad0'], ['pad1'], ['pad0']];
    expect(orders.map(isPausedAfter)).toEqual([true, false, true, false, true, false]);
  });

  it('does not close the bag with the press that opened it, live or replayed', () => {
    const { input, pipeline, tapBoth } = setUp();
    const [tape, ticks] = [input.record(), []];
    input.onTick((state) => ticks.push(state));
    const isOpenAfter = () => (tapBoth('PadNorth', lag), input.isEntered('bag'));
    expect([1, 2, 3].map(isOpenAfter)).toEqual([true, false, true]);
    const { outputs } = runReplay(tape.recording(), { input: pipeline });
    expect(outputs.map(({ event }) => event)).toEqual(ticks);
  });

  it('is captured from the seated pad, not from the ignored copy', () => {
    const { input, tapBoth } = setUp({ players: pad.localPlayers() });
    tapBoth('PadSouth', 0);
    const [captures, jumps] = [[], []];
    input.on('jump', 'press', (event) => jumps.push(event));
    input.capture().subscribe(({ device }) => captures.push(device));
    tapBoth('PadSouth', lag, ['pad1', 'pad0']);
    expect([captures, jumps]).toEqual([['pad0'], []]);
  });
});

it("leaves nothing of the copy's trigger, which had begun to move", () => {
  const { input, send } = setUp();
  send('pad0', 'PadLeftTrigger', 1);
  for (const value of [0.1, 1, 0]) send('pad1', 'PadLeftTrigger', value);
  send('pad0', 'PadLeftTrigger', 0);
  expect([input.isEntered('bag'), input.update(17).value('close')]).toEqual([true, 0]);
});

it("counts the copy's press on a tape of the rules before", () => {
  const { input, pipeline, send } = setUp();
  const tape = input.record();
  send('pad0', 'PadNorth', 1);
  send('pad1', 'PadNorth', 1);
  input.update(50);
  const closesUnder = (rules) => {
    const recording = tape.recording();
    const [prime, ...rest] = recording.events;
    const event = { ...prime.event, id: JSON.stringify(['prime', 60, rules]) };
    const events = [{ ...prime, event }, ...rest];
    const { outputs } = runReplay({ ...recording, events }, { input: pipeline });
    return outputs[0].event.justPressed('close');
  };
  expect([2, 3].map(closesUnder)).toEqual([true, false]);
});

it.each([
  ['today', undefined, []],
  ['an old recording', 2, ['pad1']],
])('waits on both pads in a plain pipe too: %s', (_, rules, expected) => {
  const [raw$, active, heard] = [new Subject(), new Subject(), []];
  raw$
    .pipe(pad.priorityMerge({ menu: { priority: 1, active, through: identity } }))
    .subscribe(({ device }) => heard.push(device));
  raw$.next({ device: 'pad0', control: 'PadSouth', value: 1, rules });
  active.next(true);
  raw$.next({ device: 'pad1', control: 'PadSouth', value: 1, rules });
  expect(heard).toEqual(expected);
});
