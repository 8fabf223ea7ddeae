import { actionState, bind, inputMap, longPress, threshold, ticks } from 'marblepad';
import { marbleKit, marbleTest, parseDiagram } from 'marblepad/marbles';
import { map, pipe, take } from 'rxjs';
import { TestScheduler } from 'rxjs/testing';
import { describe, expect, it } from 'vitest';
import { chart } from '../support/lanes.js';

const actions = () =>
  pipe(bind(inputMap({ jump: 'Space', fire: 'PadSouth', steer: 'PadLeftX' })), threshold());

describe('a failing diagram', () => {
  it('draws both, aligned, with the first difference marked', () => {
    expect(() => chart('raw', actions, 'Space -p==r--p-\n=>\njump -p===r-p-'))
      .toThrowErrorMatchingInlineSnapshot(`
      [Error: The first difference is at 4 ms, on jump: expected nothing, got {"action":"jump","phase":"release","value":0}.

      expected
        jump  -p---r-p
      actual
        jump  -p--r--p
                  ^]
    `);
  });

  it.each([
    ['a missing event', 'Space -p-\n=>\njump -p-r', 'at 3 ms, on jump: expected "r", got nothing'],
    [
      'a lane that is not drawn',
      'Space -p\nPadSouth --p\n=>\njump -p',
      'at 2 ms, on fire: expected nothing',
    ],
    ['a cancellation for a release', 'Space -p\nblur --x\n=>\njump -pr', '"cancelled":"blur"'],
    ['a release for a cancellation', 'Space -pr\n=>\njump -pB', 'expected "B"'],
    ['another value', 'PadLeftX -3\n=>\nsteer -4', '"value":0.3'],
    ['an end that is not drawn', 'Space -p|\n=>\njump -p-', 'expected no end, got completion'],
    ['an error', 'Space -p#\n=>\njump -p|', 'expected completion, got an error'],
    ['an event long after the last frame', 'Space -p 5s r\n=>\njump -p', 'at 5002 ms'],
  ])('notices %s', (_, text, message) => {
    expect(() => chart('raw', actions, text)).toThrow(message);
  });

  it('minds the order across lanes when asked to', () => {
    const text = 'Space -p\nPadSouth -p\n=>\nfire -p\njump -p';
    chart('raw', actions, text);
    expect(() => chart('raw', actions, text, { ordered: true })).toThrow(
      'expected fire before jump',
    );
  });

  it("fails for RxJS's own expectations too", () => {
    expect(() =>
      marbleTest(({ cold, expectObservable }) => expectObservable(cold('-a')).toBe('-b')),
    ).toThrow('The streams differ');
  });
});

describe('a typo', () => {
  it.each([
    ['Space -p-q-', 'line 1, column 10: "q" has no meaning'],
    ['Space -p\nSpcae -p', 'line 2, column 1: "Spcae" is not a control. Did you mean "Space"?'],
    ['Space -(pr-', 'column 11: Close the group'],
    ['Space -(pr', 'column 8: This group is never closed'],
    ['Space -p|\nKeyA ---p', 'line 2, column 9: This is at 3 ms'],
    ['Space -p\nSpace -r', '"Space" has two lanes'],
    ['Space p 1.5ms r', 'column 9: Time passes in whole milliseconds'],
    ['PadLeftStick -p', 'column 15: PadLeftStick needs x and y'],
    ['Space -a\na = soon', 'line 2, column 5: "soon" is not a number'],
  ])('in %j is an error with its column', (text, message) => {
    expect(() => parseDiagram(text)).toThrow(message);
  });
});

describe('beside RxJS', () => {
  it('works in a TestScheduler of your own, with hot, expectObservable and subscriptions', () => {
    const scheduler = new TestScheduler((actual, expected) =>
      expect(actual).toStrictEqual(expected),
    );
    scheduler.run(({ hot, expectObservable, expectSubscriptions }) => {
      const source = marbleKit(scheduler).raw('Space -p===r-p');
      const pressed$ = source.pipe(
        actions(),
        actionState(hot('---t---t---t')),
        map((state) => state.pressed('jump')),
        take(2),
      );
      expectObservable(pressed$).toBe('---y---(n|)', { y: true, n: false });
      expectSubscriptions(source.subscriptions).toBe('^------!');
    });
  });

  it('puts timers before input, as live play does', () => {
    chart('actions', (clock) => longPress(400, clock), 'jump p 399ms r\n=>\njump 400ms x');
    chart('actions', (clock) => actionState(ticks(250, clock)), 'jump ----p\n=>\njump --------p');
  });
});
