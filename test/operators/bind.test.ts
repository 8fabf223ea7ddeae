import { analog, axis, bind, chord, halfAxis, inputMap, stick, threshold } from 'marblepad';
import { marbleTest } from 'marblepad/marbles';
import { BehaviorSubject, of, pipe, Subject } from 'rxjs';
import { describe, expect, it } from 'vitest';
import { binds } from '../support/binds.js';
import { chart, collect, key } from '../support/lanes.js';

describe('bind', () => {
  it('keeps walking when one of two walk keys is let go', () =>
    binds(
      { walk: ['KeyW', 'ArrowUp'] },
      `
      KeyW     -p===r---|
      ArrowUp  ---p===r-|
      KeyQ     --pr-----|
      =>
      walk     -p=====r-|`,
    ));

  it('fires every action of a key, in the order of the map', () =>
    binds(
      { jump: 'KeyW', climb: 'KeyW' },
      `
      KeyW   -p=r
      =>
      jump   -p=r
      climb  -p=r`,
    ));

  it('lets the strongest binding win, and the earlier one on a tie', () =>
    binds(
      { steer: [axis('KeyA', 'KeyD'), 'PadLeftX'] },
      `
      PadLeftX  -3---->---0
      KeyA      ---p====r--
      =>
      steer     -3-<---->-0`,
    ));

  it('keeps a value for each device', () =>
    binds(
      { jump: 'PadSouth' },
      `
      PadSouth       -p===r---
      pad1.PadSouth  ---p===r-
      =>
      jump           -p=====r-`,
    ));

  it('cancels what an unplugged pad held, and leaves the key', () =>
    binds(
      { steer: 'PadLeftX', jump: 'PadSouth', fire: 'KeyF' },
      `
      pad0      p----r-
      PadLeftX  ->-----
      PadSouth  --p----
      KeyF      ---p---
      =>
      steer     ->---U-
      jump      --p==U-
      fire      ---p===`,
    ));

  it('takes either side for a modifier', () =>
    binds(
      { run: 'Shift' },
      `
      ShiftLeft   -p===r---
      ShiftRight  ---p===r-
      =>
      run         -p=====r-`,
    ));

  it('emits whole events with no stray fields, no -0 and no NaN', () => {
    const map = inputMap({
      look: stick('PadLeftStick', { deadzone: 0, invert: true }),
      go: analog('KeyW', { invert: true }),
    });
    const tilt = (x, y) => ({ device: 'pad0', control: 'PadLeftStick', value: Math.abs(x), x, y });
    expect(
      collect(
        of(
          tilt(1, 0),
          tilt(NaN, 0),
          key('KeyW', Infinity),
          tilt(0, 0),
          key('KeyW'),
          key('KeyW', 0),
        ).pipe(bind(map)),
      ),
    ).toStrictEqual([
      { action: 'look', value: 1, x: -1, y: 0 },
      { action: 'look', value: 0, x: 0, y: 0 },
      { action: 'go', value: -1 },
      { action: 'go', value: 0 },
    ]);
  });

  it('finishes one event before it takes input that a subscriber injects', () => {
    const raw$ = new Subject();
    const seen = [];
    raw$.pipe(bind(inputMap({ a: 'KeyA', b: 'KeyA', c: 'KeyC' }))).subscribe(({ action }) => {
      if (action === 'a') raw$.next(key('KeyC'));
      seen.push(action);
    });
    raw$.next(key('KeyA'));
    expect(seen).toEqual(['a', 'b', 'c']);
  });
});

describe('motion and position', () => {
  it('passes each motion on, scaled, beside a stick on the same action', () =>
    binds(
      {
        look: [analog('MouseMove', { scale: 2, invert: 'y' }), 'PadRightStick'],
        turn: 'MouseMove',
      },
      `
      MouseMove      -a-a-a
      PadRightStick  --→---
      a = [3, 4]
      =>
      look           -b→b-b
      turn           -a-a-a
      a = [3, 4] delta; b = [6, -8] delta`,
    ));

  it('never presses for a position or for motion', () =>
    chart(
      'raw',
      () => pipe(bind(inputMap({ aim: 'MousePosition', zoom: 'Wheel' })), threshold()),
      `
      MousePosition  -a-b-
      Wheel          --a--
      a = [30, 40]; b = [0, 40]
      =>
      aim            -a-b-
      zoom           --w--
      a = {"phase":"change","value":0,"x":30,"y":40}
      b = {"phase":"change","value":0,"x":0,"y":40}
      w = change [30, 40] delta`,
    ));
});

describe('bind with a changing map', () => {
  const rebinds = (before, after, text) =>
    chart(
      'raw',
      (_, __, { hot }) => bind(hot('a--b', { a: inputMap(before), b: inputMap(after) })),
      text,
      { ordered: true },
    );

  it('cancels at the rebinding, and says nothing when the old key goes up', () =>
    rebinds(
      { jump: 'KeyA' },
      { jump: 'KeyB' },
      `
      KeyA  -p===r---
      KeyB  -------p-
      =>
      jump  -p=R---p-`,
    ));

  it('makes a button that is already down wait, and takes a stick at once', () =>
    rebinds(
      { old: 'KeyB' },
      {
        jump: 'KeyB',
        steer: 'PadLeftX',
        right: halfAxis('PadLeftX', 'positive'),
        fire: 'PadRightTrigger',
      },
      `
      KeyB             -p===r-p-
      PadLeftX         -6---0-6-
      PadRightTrigger  -9--8-0-8
      =>
      old              -p=R-----
      jump             -------p-
      steer            ---6-0-6-
      right            -------p-
      fire             --------8`,
    ));

  it('leaves alone what the new map keeps', () =>
    rebinds(
      { walk: axis('KeyA', 'KeyD', { scale: 1, opposite: 'last' }), jump: 'KeyJ' },
      { jump: 'KeyK', walk: ['KeyQ', axis('KeyA', 'KeyD', { opposite: 'last', scale: 1 })] },
      `
      KeyD  -p===r
      =>
      walk  -p===r`,
    ));

  it('lets a new chord use a modifier that is already down', () =>
    rebinds(
      {},
      { save: chord('Control', 'KeyS') },
      `
      ControlLeft  -p======
      KeyS         -p==r-p=
      =>
      save         ------p=`,
    ));

  it('finishes the event before a map that a subscriber sets', () => {
    const map$ = new BehaviorSubject(inputMap({ a: 'KeyA', b: 'KeyA' }));
    const seen = [];
    of(key('KeyA'))
      .pipe(bind(map$))
      .subscribe(({ action, value }) => {
        if (seen.push(`${action}${value}`) === 1) map$.next(inputMap({}));
      });
    expect(seen).toEqual(['a1', 'b1', 'a0', 'b0']);
  });

  it('fails with the stream of maps', () =>
    marbleTest(({ raw, hot, expectLanes }) =>
      expectLanes(raw('KeyA ----p').pipe(bind(hot('--#')))).toBe('jump --#'),
    ));
});
