// Each of these tests is wrong, or checks nothing. The kit must not let it pass.
import { encodeTape, orThrow } from 'marblepad';
import { marbleKit, marbleTest, parseDiagram, VirtualDevices, runReplay } from 'marblepad/marbles';
import { marbleMatchers } from 'marblepad/marbles/vitest';
import { delay, ignoreElements, interval, map, merge, NEVER, of } from 'rxjs';
import { TestScheduler } from 'rxjs/testing';
import { describe, expect, it } from 'vitest';
import { key } from '../support/lanes.js';

expect.extend(marbleMatchers);

const failing = (test) => expect(() => marbleTest(test));

describe('a check that would never run', () => {
  it('is refused in an async test', () => {
    failing(async ({ raw, expectLanes }) => {
      await Promise.resolve();
      expectLanes(raw('Space -p')).toBe('Space --p');
    }).toThrow('must not be async');
  });

  it('is refused in a generator', () => {
    failing(function* ({ raw, expectLanes }) {
      yield expectLanes(raw('Space -p')).toBe('Space --p');
    }).toThrow('or a generator');
  });

  it.each([
    'raw',
    'values',
    'actions',
    'hot',
    'cold',
    'flush',
    'expectLanes',
    'expectObservable',
    'expectSubscriptions',
  ])('is refused when %s is used after the test', (name) => {
    let kept;
    marbleTest((helpers) => (kept = helpers));
    expect(() => kept[name]('a -')).toThrow(`${name} was used outside marbleTest`);
  });

  it('is refused when the scheduler, a source or a toBe is used after the test', () => {
    let scheduler, source, expectation, error;
    marbleTest((helpers) => {
      [scheduler, source] = [helpers.scheduler, helpers.raw('Space -p')];
      (expectation = helpers.expectLanes(source)).toBe('Space -p');
    });
    expect(() => scheduler.schedule(() => {})).toThrow('outside marbleTest');
    expect(() => expectation.toBe('Space --p')).toThrow('outside marbleTest');
    source.subscribe({ error: (thrown) => (error = thrown) });
    expect(error?.message).toContain('outside marbleTest');
  });

  it.each(['expectLanes', 'expectObservable', 'expectSubscriptions'])(
    'is refused when %s has no toBe',
    (name) => {
      failing((helpers) => helpers[name](NEVER)).toThrow(`${name}(…) has no toBe`);
    },
  );

  it('is refused on a scheduler of your own that nothing would flush', async () => {
    const scheduler = new TestScheduler(() => {});
    const { expectLanes } = marbleKit(scheduler);
    const check = () => expectLanes(NEVER).toBe('Space -p');
    expect(check).toThrow('outside marbleTest or TestScheduler.run');
    await expect(scheduler.run(() => Promise.resolve().then(check))).rejects.toThrow('no await');
    expect(() => scheduler.run(check)).toThrow('expected "p", got nothing');
  });
});

describe('a check that expects silence', () => {
  it.each([
    ['marbles with no name', 'Space -', '--p-r', 'A lane is a name, a space and a timeline'],
    ['a wait with no name', 'Space -', '--p 9ms', 'A lane is a name'],
    ['a name with no space', 'Space -', 'Space--p', 'A lane is a name'],
    [
      'one lane in two spellings',
      'Space -p',
      'Space -r\nkeyboard.Space -p',
      '"Space" has two lanes',
    ],
    ["a pad's misspelt control", 'pad1.PadSuoth -p', 'Space -', 'Did you mean "PadSouth"?'],
    ['a misspelt header', 'Space -\nheader = {"rule":2}', 'Space -', 'Did you mean "rules"?'],
    [
      'a letter with two meanings',
      'Space -',
      'Space -\na = 1\na = 0',
      '"a" has two legend entries',
    ],
    ['an empty diagram, and an event', 'Space -p', '', 'expected nothing'],
    [
      'an event drawn after the end',
      'Space -p|',
      'Space -p|r',
      'the diagram ends with "|" at 2 ms',
    ],
  ])('does not pass for %s', (_, input, output, message) => {
    failing(({ raw, expectLanes }) => expectLanes(raw(input)).toBe(output)).toThrow(message);
  });

  it('sees an event that a timer or a hot source gives minutes after the last frame', () => {
    failing(({ raw, expectLanes }) =>
      expectLanes(raw('Space p').pipe(delay(90_000))).toBe('Space -'),
    ).toThrow('at 90000 ms');
    failing(({ hot, expectLanes }) => {
      const silentTicks$ = interval(100).pipe(ignoreElements());
      expectLanes(merge(silentTicks$, hot('2m a', { a: key('Space') }))).toBe('Space -');
    }).toThrow('at 120000 ms');
  });

  it('asks where to stop if a timer is hours away', () => {
    const test =
      (marble) =>
      ({ raw, expectLanes }) =>
        expectLanes(raw('Space p').pipe(delay(1e7)), marble).toBe('Space -');
    failing(test()).toThrow('a timer is due at 10000000 ms');
    failing(test('^ 5s !')).not.toThrow();
    failing(test('-!-^')).toThrow('"!" before "^"');
  });

  it('does not pass for a source that a flush has used up', () => {
    failing(({ raw, expectLanes, flush }) => {
      const raw$ = raw('Space -p');
      flush();
      expectLanes(raw$).toBe('Space -');
    }).toThrow('flush() has already played this diagram');
  });

  it('does not pass if an operator or a subscriber throws', () => {
    const crash = () => {
      throw new Error('Crash');
    };
    failing(({ raw, expectLanes }) =>
      expectLanes(raw('Space -p').pipe(map(crash))).toBe('Space -'),
    ).toThrow('Crash');
    failing(({ raw }) => raw('Space -p').subscribe(crash)).toThrow('Crash');
  });

  it("does not pass for a step's misspelt control, but takes a game's own", () => {
    const devices = new VirtualDevices();
    expect(() => devices.press('Spcae')).toThrow('Did you mean "Space"?');
    expect(() => devices.press('w')).toThrow('Did you mean "KeyW"?');
    expect(() => devices.press('PadLeftStick')).toThrow('needs x and y');
    expect(() => devices.tilt('PadLeftStick', 1)).toThrow('must be finite');
    expect(devices.press('Horn').press('Tap', 'wheel').recording().events).toHaveLength(2);
  });
});

it("does not ignore values given as RxJS's toBe takes them", () => {
  failing(({ raw, expectLanes }) =>
    expectLanes(raw('Space -p')).toBe('Space -x', { x: key('Space', 0) }),
  ).toThrow('"x" is not an option');
});

it('checks an order that dots draw, without being asked', () => {
  const expecting = (diagram) =>
    failing(({ raw, expectLanes }) => expectLanes(raw('KeyA p\nKeyB p')).toBe(diagram));
  expecting('KeyA (.p)\nKeyB p').toThrow('expected KeyB before KeyA');
  expecting('KeyB (.p)\nKeyA p').not.toThrow();
  expecting('KeyB p\nKeyA p').not.toThrow();
});

describe('expectObservable', () => {
  class Hero {
    #hp;
    constructor(hp) {
      this.#hp = hp;
    }
    isAlive() {
      return this.#hp > 0;
    }
  }
  const purse = (gold) => Object.assign(new Map(), { gold });
  const comparing = (actual, a) =>
    failing(({ expectObservable }) => expectObservable(of(actual)).toBe('(a|)', { a }));

  it.each([
    ['private fields', new Hero(95), new Hero(0), 'this Hero hides what it holds'],
    ['promises', Promise.resolve(1), Promise.resolve(2), 'this Promise hides'],
    ['the fields of a map', purse(5), purse(5000), 'value.gold'],
    ['a set and a list', new Set([1]), [1], 'differ'],
    ['patterns', /a/, /b/, 'differ'],
    ['addresses', new URL('file:///a'), new URL('file:///b'), 'differ'],
    ['buffers', Uint8Array.of(1).buffer, Uint8Array.of(2).buffer, 'differ'],
    [
      'the fields of an error',
      Object.assign(new Error('x'), { code: 1 }),
      new Error('x'),
      'value.code',
    ],
  ])('tells %s apart, or refuses', (_, actual, expected, message) => {
    comparing(actual, expected).toThrow(message);
  });

  it('passes equal content', () => {
    const content = (bytes) => ({ purse: purse(5), at: new Date(3), list: [1, undefined], bytes });
    comparing(content(Buffer.of(1)), {
      ...content(Uint8Array.of(1)),
      absent: undefined,
    }).not.toThrow();
  });
});

describe('a matcher', () => {
  const recording = { ...parseDiagram('Space -p|'), fps: 60 };
  const game = { input: (raw$) => raw$ };

  it.each([
    ['nothing', undefined],
    ['a state', { events: [] }],
    ['events with no times', [{ event: key('Space') }]],
  ])('refuses %s, even under .not', (_, actual) => {
    expect(() => expect(actual).not.toMatchDiagram('Space -p')).toThrow(
      'toMatchDiagram takes a recording',
    );
  });

  it("takes bytes, and runReplay's whole result", () => {
    for (const actual of [orThrow(encodeTape(recording)), runReplay(recording, game)]) {
      expect(actual).toMatchDiagram('Space -p');
      expect(() => expect(actual).toMatchDiagram('Space --p')).toThrow(
        'first difference is at 1 ms',
      );
    }
    expect(() => expect(runReplay(recording, game)).toReplayDeterministically(game)).toThrow(
      'This is the result of runReplay',
    );
  });

  it('refuses an end that could never match, even under .not', () => {
    expect(() => expect(recording.events).not.toMatchDiagram('Space -p|')).toThrow('has no "|"');
    expect(() => expect(recording).not.toMatchDiagram('Space -p#')).toThrow('has no "#"');
  });

  it('refuses to replay what is no recording, even under .not', () => {
    for (const actual of [undefined, 'play.tape', encodeTape(recording)])
      expect(() => expect(actual).not.toReplayDeterministically(game)).toThrow('not a recording');
  });

  it('checks the header that is drawn', () => {
    expect(recording).toMatchDiagram('Space -p|\nheader = {"fps":60}');
    expect(() => expect(recording).toMatchDiagram('Space -p\nheader = {"rules":2}')).toThrow(
      'in rules',
    );
    expect(() => expect(recording).toMatchDiagram('Space -p\nstartup = 07')).toThrow('in startup');
  });
});
