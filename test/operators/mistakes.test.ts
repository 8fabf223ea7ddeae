// Mistakes that TypeScript would catch must be named in plain JavaScript too.
import * as pad from 'marblepad';
import { identity, map as mapTo, NEVER, of, pipe } from 'rxjs';
import { describe, expect, it } from 'vitest';
import { key } from '../support/lanes.js';

const clock = new pad.GameClock();
const map = { jump: 'Space' };
/** What a browser's own `Observable` looks like to RxJS. */
const native = new (class Observable {
  subscribe() {}
})();
const withState = (through) => () =>
  pad.controllerPipeline(map, { states: { car: { map, through } } });

it.each([
  ["multiTap: the scheduler must be the game's clock, but is undefined.", () => pad.multiTap(2, 9)],
  ...['longPress', 'quickTap', 'cooldown', 'ticks'].map((name) => [
    `${name}: the scheduler must be`,
    () => pad[name](9),
  ]),
  ...['autoRepeat', 'captureBinding', 'playback'].map((name) => [
    `${name}: the scheduler must be`,
    () => pad[name]({}),
  ]),
  ['record: the scheduler must be', () => pad.record(pad.memoryTape())],
  [
    'inputBuffer: ready$ must be an RxJS Observable, but is of the type GameClock.',
    () => pad.inputBuffer(9, clock, NEVER),
  ],
  ['longPressProgress: tick$ must be', () => pad.longPressProgress(9, clock, NEVER)],
  ...['actionState', 'held', 'inTicks'].map((name) => [
    `${name}: tick$ must be`,
    () => pad[name](60),
  ]),
  ['perPlayer: tick$ must be', () => pad.perPlayer(() => identity)],
  ['gamepads: poll must be an RxJS Observable', () => pad.gamepads({ poll: native })],
  ['priorityMerge: a.through must be an operator', () => pad.priorityMerge({ a: { priority: 0 } })],
  [
    'priorityMerge: a.active must be',
    () => pad.priorityMerge({ a: { priority: 0, map, active: true } }),
  ],
  [
    'priorityMerge: a.claims must be a list',
    () => pad.priorityMerge({ a: { priority: 0, map, claims: 'mouse' } }),
  ],
  ['car.through must be a function that returns an operator', withState(pad.toggle())],
  ['car.through must be a function that returns an operator', withState(mapTo(identity))],
  [
    'priorityMerge: a has no field "isActive"',
    () => pad.priorityMerge({ a: { priority: 0, map, isActive: NEVER } }),
  ],
  ['assignPlayers has no option "clock". Use "scheduler".', () => pad.assignPlayers({ clock })],
  ['assignPlayers: join must be a list', () => pad.assignPlayers({ join: 'KeyJ' })],
  ['toggle: the second argument has no field "0"', () => pad.toggle(NEVER, ['aim'])],
  [
    'pipeHost: players must be plain options',
    () => pad.pipeHost(map, { clock, players: pad.localPlayers() }),
  ],
  [
    'mapOf: the argument must be such as { player: 2 }',
    () => pad.pipeHost(map, { clock }).mapOf(2),
  ],
  [
    'must be left out without the option players',
    () => pad.pipeHost(map, { clock }).mapOf({ player: 1 }),
  ],
  ["must be a tick's, or a seat's input", () => pad.gameMessages('shop').read([])],
  ['cannot take a pipe', () => pad.createController(pipe(pad.bind(map), pad.threshold()))],
  ...['mouse', 'keyboard', 'touches'].map((name) => [
    `${name} has no option "element". Use "target".`,
    () => pad[name]({ element: {} }),
  ]),
  ['has no option "target". Use "element".', () => pad.createController(map, { target: {} })],
  [
    "jump must be 'justPressed' for the tick of the press, or 'held'",
    () => pad.whenAll({ jump: 'pressed' }),
  ],
])('throws at the call: %s', (message, call) => {
  expect(call).toThrow(RangeError);
  expect(call).toThrow(message);
});

function errorOf(...operators) {
  let error;
  of(key('Space'))
    .pipe(...operators)
    .subscribe({ error: (thrown) => (error = thrown) });
  expect(error).toBeInstanceOf(RangeError);
  return error.message;
}

describe.each(
  Object.entries({
    actionState: pad.actionState(NEVER),
    autoRepeat: pad.autoRepeat(clock),
    cooldown: pad.cooldown(9, clock),
    deriveAction: pad.deriveAction('hop', 'jump', identity),
    held: pad.held(NEVER),
    inputBuffer: pad.inputBuffer(9, NEVER, clock),
    longPress: pad.longPress(9, clock),
    longPressProgress: pad.longPressProgress(9, NEVER, clock),
    multiTap: pad.multiTap(2, 9, clock),
    ofPhase: pad.ofPhase('press'),
    quickTap: pad.quickTap(9, clock),
    toggle: pad.toggle(),
  }),
)('%s', (name, operator) => {
  it('names the stage that was left out', () => {
    expect(errorOf(operator)).toMatch(new RegExp(`^${name} .* Put bind and threshold before it`));
    expect(errorOf(pad.bind(map), operator)).toContain('Put threshold before it');
  });
});

it('names any other stage that was left out', () => {
  const actions = pipe(pad.bind(map), pad.threshold());
  expect(errorOf(pad.threshold())).toContain('Put bind before it');
  expect(errorOf(actions, pad.withCounts())).toContain('Put actionState before it');
  expect(errorOf(actions, pad.whenAll({ jump: 'held' }))).toContain('Put actionState before it');
  expect(errorOf(pad.perPlayer(() => actions, NEVER))).toContain('Put assignPlayers before it');
  expect(errorOf(pad.ofPlayer(1))).toContain('Put assignPlayers before it');
  expect(errorOf(actions, pad.autoRepeat(clock), pad.actionState(NEVER))).toContain('deriveAction');
});
