import * as pad from 'marblepad';
import {
  checkDeterminism,
  deterministic,
  importDeterministic,
  unseeded,
} from 'marblepad/determinism';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { recordingOf } from '../support/lanes.js';
import { inStep, liveIn, play, seed } from './support.js';

const EPOCH = Date.UTC(2000, 0);
const TIME = { timeZone: 'UTC', year: 'numeric', second: 'numeric', fractionalSecondDigits: 3 };
const madeOutside = new Intl.DateTimeFormat('en-US', TIME);
const bytes = () => [...crypto.getRandomValues(new Uint8Array(8))];

const clocks = [
  ['performance.timeOrigin', () => performance.timeOrigin + performance.now(), EPOCH + 50],
  ['Intl.DateTimeFormat', () => Intl.DateTimeFormat('en-US').format(), '1/1/2000'],
  ['format with no date', () => madeOutside.format(), madeOutside.format(EPOCH + 50)],
  ['formatToParts', () => madeOutside.formatToParts(), madeOutside.formatToParts(EPOCH + 50)],
  ['process.uptime', () => process.uptime(), 0.05],
  [
    'process.hrtime',
    () => [process.hrtime(), process.hrtime([0, 1])],
    [
      [0, 5e7],
      [0, 5e7 - 1],
    ],
  ],
  ['process.hrtime.bigint', () => process.hrtime.bigint(), 50_000_000n],
];
const localTimes = [
  ['getHours', () => new Date(0).getHours(), 0],
  ['getDay', () => new Date(0).getDay(), 4],
  ['getTimezoneOffset', () => new Date(0).getTimezoneOffset(), 0],
  ['setHours', () => new Date(0).setHours(1), 3_600_000],
  ['new Date(year, month)', () => +new Date(2000, 0), EPOCH],
  ['new Date(text)', () => +new Date('2000-01-01T00:00'), EPOCH],
  ['Date.parse', () => Date.parse('Jan 1 2000'), EPOCH],
  [
    'toString',
    () => `${new Date(0)}`,
    'Thu Jan 01 1970 00:00:00 GMT+0000 (Coordinated Universal Time)',
  ],
  ['toDateString', () => new Date(NaN).toDateString(), 'Invalid Date'],
  ['toLocaleDateString', () => new Date(0).toLocaleDateString('en-US'), '1/1/1970'],
];

describe('in a step', () => {
  it.each(clocks)('%s is on game time', (_, call, value) => expect(inStep(call)).toEqual(value));

  it.each(localTimes)("%s does not depend on the machine's time zone", (_, call, value) => {
    liveIn('America/Los_Angeles');
    expect(inStep(call)).toEqual(value);
  });

  it('a time zone that is named is kept', () => {
    const texts = [
      '2000-01-01',
      '2000-01-01T00:00Z',
      '2000-01-01T09:00:00+09:00',
      'Dec 31 1999 19:00 EST',
      'Sat, 01 Jan 2000 00:00:00 GMT',
    ];
    expect(inStep(() => texts.map(Date.parse))).toEqual(texts.map(() => EPOCH));
    const day = () => new Date(0).toLocaleDateString('en-US', { timeZone: 'America/Lima' });
    expect(inStep(day)).toBe('12/31/1969');
  });

  it.each([() => crypto.randomUUID(), bytes])('crypto is seeded: %#', (call) => {
    const [first, again, other] = [1, 1, 2].map((n) =>
      inStep(() => [call(), call()], { startup: seed(n) }),
    );
    expect(again).toEqual(first);
    expect(new Set([...first, ...other].map(String)).size).toBe(4);
    expect(inStep(() => (call(), Math.random()))).toBe(inStep(() => Math.random()));
  });

  it('crypto behaves as outside', () => {
    expect(inStep(() => crypto.randomUUID())).toMatch(
      /^[\da-f]{8}-[\da-f]{4}-4[\da-f]{3}-[89ab][\da-f]{3}-[\da-f]{12}$/,
    );
    const words = new Uint32Array(3);
    inStep(() => crypto.getRandomValues(words.subarray(1, 2)));
    expect([...words].map(Boolean)).toEqual([false, true, false]);
    expect(() => inStep(() => crypto.getRandomValues(new Float32Array(1)))).toThrow('integer');
  });

  it('dates and formats are instances of their classes', () => {
    const early = new Date();
    const answers = inStep(() => {
      class Birthday extends Date {}
      return [
        new Date().constructor === Date,
        early.constructor === Date && early instanceof Date,
        new Birthday() instanceof Birthday && +new Birthday() === Date.now(),
        Date() === String(new Date()),
        Intl.DateTimeFormat().constructor === Intl.DateTimeFormat,
        madeOutside instanceof Intl.DateTimeFormat,
      ];
    });
    expect(answers).toEqual(answers.map(() => true));
  });

  it.each([
    ['unref', (note) => setTimeout(note, 20).unref().ref(), [70]],
    ['an id as text', (note) => clearTimeout(String(setTimeout(note, 20))), []],
    ['close', (note) => setInterval(note, 20).close(), []],
    [
      'refresh',
      (note) => {
        const timer = setTimeout(note, 40);
        setTimeout(() => timer.refresh(), 30);
      },
      [120],
    ],
    [
      'its own this',
      (note) =>
        setInterval(function () {
          note();
          clearInterval(this);
        }, 20),
      [70],
    ],
    ['setImmediate', (note) => setImmediate(() => (note(), setImmediate(note))), [67, 83]],
    ['clearImmediate', (note) => clearImmediate(setImmediate(note)), []],
    ['queueMicrotask', (note) => queueMicrotask(() => (note(), queueMicrotask(note))), [50, 50]],
  ])('a timer works with %s', (_, set, expected) => {
    const times = [];
    inStep(() => set(() => times.push(performance.now())), { ticks: 20 });
    expect(times).toEqual(expected);
  });

  it("a timer's id is a plain number, which a world can hold", async () => {
    const [id, other] = inStep(() => [setTimeout(() => {}), (5).unref]);
    expect([typeof id, other, id.unref]).toEqual(['number', undefined, undefined]);
    await null;
    expect(Object.getPrototypeOf(Number.prototype)).toBe(Object.prototype);
  });

  it("the page's own timer can be cleared, and fake timers are left in place", () => {
    vi.useFakeTimers();
    onTestFinished(() => vi.useRealTimers());
    const [fakes, id] = [[Date, setTimeout, performance], setTimeout(() => {}, 5)];
    expect(inStep(() => (clearTimeout(id), [Date.now(), performance.now()]))).toEqual([
      EPOCH + 50,
      50,
    ]);
    expect([vi.getTimerCount(), Date, setTimeout, performance]).toEqual([0, ...fakes]);
  });
});

describe('outside a step', () => {
  const owners = () => [
    Math,
    Date,
    Date.prototype,
    Intl,
    Intl.DateTimeFormat.prototype,
    performance,
    Object.getPrototypeOf(performance),
    crypto,
    Object.getPrototypeOf(crypto),
  ];
  const globals = () => [
    ...owners()
      .map((owner) => Object.getOwnPropertyDescriptors(owner))
      .map(Object.entries),
    [
      Date,
      setTimeout,
      setImmediate,
      clearImmediate,
      queueMicrotask,
      process.hrtime,
      process.uptime,
    ],
    'requestAnimationFrame' in globalThis,
  ];

  it('every property is as it was, after a step and after a seek that throws', () => {
    const before = globals();
    inStep(() => setTimeout(() => {}));
    const step = (_world, _state, tick) => void (tick === 9 && JSON.parse('{'));
    const game = deterministic({ input: pad.controllerPipeline({}), start: () => ({}), step });
    expect(() => new pad.Replay(recordingOf(1000), game).seek(20)).toThrow('tick 9');
    expect(globals()).toEqual(before);
  });

  it("a replay has the page's own Math and Date between its steps", () => {
    const seen = [];
    const input = pad.controllerPipeline({});
    const game = deterministic({ input, start: () => ({}), step() {} });
    const [sin, now, RealDate] = [Math.sin, Date.now(), Date];
    const step = (...args) =>
      void (
        game.step(...args),
        seen.push(Math.sin === sin && Date.now() >= now && new Date().constructor === RealDate)
      );
    new pad.Replay(recordingOf(1000), { ...game, step }).seek(3);
    expect(seen).toEqual([true, true, true]);
  });

  it('a kept function of crypto is not seeded', async () => {
    const kept = [
      await importDeterministic(() => crypto.randomUUID),
      inStep(() => crypto.randomUUID),
    ];
    const ids = [...kept, ...kept].map((uuid) => (inStep(bytes), uuid()));
    expect(new Set([...ids, inStep(kept[0]), inStep(kept[1])]).size).toBe(5);
  });
});

describe('unseeded', () => {
  const draw = () => [Math.random(), crypto.randomUUID(), Date.now(), setTimeout(() => {})];

  it("leaves the rules' numbers as they are, through nesting and throws", () => {
    const noisy = () => {
      unseeded(() => [draw(), unseeded(draw), draw()]);
      expect(() => unseeded(() => (draw(), JSON.parse('{')))).toThrow(SyntaxError);
      return draw();
    };
    expect(inStep(noisy)).toEqual(inStep(draw));
  });

  it("has the page's numbers, time and timers", async () => {
    liveIn('Asia/Tokyo');
    const now = Date.now();
    const [first, second] = [1, 1].map(() => inStep(() => unseeded(draw)));
    expect([first[0] === second[0], first[1] === second[1], first[2] >= now]).toEqual([
      false,
      false,
      true,
    ]);
    expect(inStep(() => unseeded(() => new Date(0).getHours()))).toBe(9);
    await new Promise((resolve) => inStep(() => unseeded(() => setTimeout(resolve))));
  });

  it('works outside a step, and around one', () => {
    expect(unseeded(() => inStep(draw))).toEqual(inStep(draw));
    expect(() => unseeded(5)).toThrow('unseeded takes a function');
  });
});

describe('checkDeterminism', () => {
  const checked = (call) => {
    const game = checkDeterminism({ start: () => ({}), step: () => void call() });
    return () => play(game, game.start(seed(1)), 1);
  };

  it.each([
    ...clocks,
    ...localTimes,
    ['crypto.randomUUID', () => crypto.randomUUID()],
    ['crypto.getRandomValues', bytes],
    ['Math.sin', () => Math.sin(1)],
    ['setImmediate', () => setImmediate(() => {})],
    ['queueMicrotask', () => queueMicrotask(() => {})],
  ])('names %s, unless it is unseeded', (name, call) => {
    expect(checked(call)).toThrow(name);
    expect(checked(() => unseeded(call))).not.toThrow();
  });

  it('accepts dates that are the same everywhere', () =>
    expect(
      checked(() => [new Date('2000-01-01').toISOString(), madeOutside.format(5)]),
    ).not.toThrow());
});
