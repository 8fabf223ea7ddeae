import { analog, axis, bind, chord, halfAxis, inputMap, stick, threshold, vector } from 'marblepad';
import { marbleTest } from 'marblepad/marbles';
import { BehaviorSubject, of, pipe, Subject } from 'rxjs';
import { describe, expect, it } from 'vitest';
import { chart, collect, key } from '../support/lanes.js';

const binds = (map, text, options?) =>
  chart('raw', () => bind(inputMap(map), options), text, { ordered: true });
const wasd = { up: 'KeyW', down: 'KeyS', left: 'KeyA', right: 'KeyD' };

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

describe('axis and vector', () => {
  it.each([
    ['neutral', '-<-0-<-0'],
    ['last', '-<->-<-0'],
    ['first', '-<-----0'],
  ])('resolves opposite keys by the rule %s', (opposite, steer) =>
    binds(
      { steer: axis('ArrowLeft', 'ArrowRight', { opposite }) },
      `
      ArrowLeft   -p=====r
      ArrowRight  ---p=r--
      =>
      steer       ${steer}`,
    ),
  );

  it('does not steer when blur cancels one of two opposite keys', () =>
    binds(
      { steer: axis('KeyA', 'KeyD') },
      `
      KeyA   -p-------
      KeyD   ---p---p-
      blur   -----x---
      =>
      steer  -<-0--->-`,
    ));

  it('cancels all of a vector with one of its keys, until a fresh press', () =>
    binds(
      { move: vector(wasd) },
      `
      KeyW  -p===L-----
      KeyD  ---p===r-p-
      =>
      move  -↑-↗-L---→-`,
    ));

  it('gives diagonals length 1, and takes the last of opposite keys if asked', () =>
    binds(
      { move: vector(wasd, { opposite: 'last' }) },
      `
      KeyS  -p=======r
      KeyA  ---p====r-
      KeyW  -----p=r--
      =>
      move  -↓-↙-↖-↙↓0`,
    ));

  it('weighs two triggers against each other', () =>
    binds(
      { drive: axis('PadLeftTrigger', 'PadRightTrigger') },
      `
      PadRightTrigger  -9---
      PadLeftTrigger   ---4-
      =>
      drive            -9-5-`,
    ));

  it('makes half an axis a button with its own points', () =>
    binds(
      {
        up: halfAxis('PadLeftY', 'negative', { press: 0.7, release: 0.2 }),
        down: halfAxis('PadLeftY', 'positive'),
      },
      `
      PadLeftY  -a-b-c-d-b-5-4-3
      a = -0.6; b = -0.7; c = -0.2; d = -0.19
      =>
      up        ---p===r-p=r----
      down      -----------p===r`,
    ));

  it('does not press a half when one of two pads is unplugged', () =>
    binds(
      { right: halfAxis('PadLeftX', 'positive') },
      `
      PadLeftX       -<---
      pad1.PadLeftX  --8--
      pad0           ----r
      =>
      right          --p==`,
    ));
});

describe('stick and analog', () => {
  const shapes = (binding, inputs, outputs) => {
    const control = binding.control;
    const events = inputs.map((at) =>
      Array.isArray(at)
        ? { device: 'pad0', control, value: Math.hypot(...at), x: at[0], y: at[1] }
        : { device: 'pad0', control, value: at },
    );
    const round = (number) => Math.round(number * 1e6) / 1e6 + 0;
    const seen = collect(of(...events).pipe(bind(inputMap({ it: binding }))));
    for (const { value, x, y } of seen)
      if (x !== undefined) expect(value).toBeCloseTo(Math.hypot(x, y), 12);
    expect(
      seen.map(({ value, x, y }) => (x === undefined ? round(value) : [round(x), round(y)])),
    ).toEqual(outputs);
  };

  it('has a round dead zone, rescaled so that full tilt is 1', () =>
    shapes(
      stick('PadLeftStick', { deadzone: 0.2 }),
      [
        [0.12, 0.16],
        [0.36, 0.48],
        [0.6, 0.8],
        [-1, -1],
      ],
      [
        [0.3, 0.4],
        [0.6, 0.8],
        [-0.707107, -0.707107],
      ],
    ));
  it('ignores drift under 0.15 by default', () =>
    shapes(
      stick('PadLeftStick'),
      [
        [0.14, 0],
        [0.575, 0],
      ],
      [[0.5, 0]],
    ));
  it('reaches 1 at the outer zone', () =>
    shapes(
      stick('PadLeftStick', { deadzone: 0.1, outerZone: 0.9 }),
      [
        [0.5, 0],
        [0.9, 0],
        [1, 0],
      ],
      [
        [0.5, 0],
        [1, 0],
      ],
    ));
  it('can treat the axes apart', () =>
    shapes(
      stick('PadLeftStick', { deadzone: 0.2, zone: 'axial' }),
      [
        [0.6, 0.15],
        [-0.6, 1],
      ],
      [
        [0.5, 0],
        [-0.447214, 0.894427],
      ],
    ));
  it('inverts and scales each axis', () =>
    shapes(
      stick('PadLeftStick', { deadzone: 0, invert: 'y', scale: { x: 2, y: 3 } }),
      [[0.3, 0.4]],
      [[0.6, -1.2]],
    ));
  it.each([
    [2, 0.0625],
    [0.5, 0.5],
    [1.5, 0.125],
    [1.3, 0.164938],
  ])('bends the response by the power %d', (curve, bent) =>
    shapes(analog('PadAxis2', { curve }), [0.25, -0.25, 1], [bent, -bent, 1]),
  );
  it('gives a trigger a dead zone or an outer zone', () => {
    shapes(analog('PadLeftTrigger', { deadzone: 0.2, scale: 10 }), [0.1, 0.6], [5]);
    shapes(analog('PadLeftTrigger', { outerZone: 0.8 }), [0.4, 0.9], [0.5, 1]);
  });
  it('leaves a value beyond 1 alone when it only scales', () =>
    shapes(analog('PadAxis2', { scale: 2 }), [3], [6]));

  const at = (degrees) => [
    Math.cos((degrees * Math.PI) / 180),
    Math.sin((degrees * Math.PI) / 180),
  ];
  const snaps = (snap, angles) =>
    collect(
      of(
        ...angles
          .map((angle) => (angle === null ? [0, 0] : at(angle)))
          .map(([x, y]) => ({
            device: 'pad0',
            control: 'PadLeftStick',
            value: x || y ? 1 : 0,
            x,
            y,
          })),
      ).pipe(bind(inputMap({ it: stick('PadLeftStick', { snap }) }))),
    ).map(({ value, x, y }) => (value ? Math.round((Math.atan2(y, x) * 180) / Math.PI) : null));

  it('snaps to four directions, and does not chatter at a border', () =>
    expect(snaps(4, [44, 46, 44, 49, 51, 44, 46, 39, null, 46, 200, -80])).toEqual([
      0,
      90,
      0,
      null,
      90,
      180,
      -90,
    ]));
  it('snaps to eight directions, and does not chatter at a border', () =>
    expect(snaps(8, [22, 23, 21, 27, 28, 22, 18, 17, null, 23, 68, 73, -130])).toEqual([
      0,
      45,
      0,
      null,
      45,
      90,
      -135,
    ]));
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

describe('chord', () => {
  const editor = { save: chord('Control', 'KeyS'), back: 'KeyS', forward: 'KeyW' };

  it('does not fire S for Ctrl+S, however often S is tapped', () =>
    binds(
      editor,
      `
      ControlRight  -p========r----
      KeyS          ---p=r-p=r--p=r
      =>
      save          ---p=r-p=r-----
      back          ------------p=r`,
    ));

  it('cancels S when Ctrl joins it', () =>
    binds(
      editor,
      `
      KeyS         -p=====r
      ControlLeft  ---p=r--
      =>
      save         ---p=r--
      back         -p=C----`,
    ));

  it('fires both if suppression is off', () =>
    binds(
      editor,
      `
      ControlLeft  -p=====r
      KeyS         ---p=r--
      =>
      save         ---p=r--
      back         ---p=r--`,
      { suppressSubsets: false },
    ));

  it('does not block W while Shift is held for running', () =>
    binds(
      { run: 'Shift', forward: 'KeyW', item: chord('Shift', 'Digit1') },
      `
      ShiftLeft  -p=======r
      KeyW       ---p=r----
      Digit1     -------pr-
      =>
      run        -p=====C--
      forward    ---p=r----
      item       -------pr-`,
    ));

  it('makes 1 wait for a fresh press after Shift+1', () =>
    binds(
      { a: chord('Shift', 'Digit1'), b: 'Digit1' },
      `
      ShiftLeft  -p===r-----
      Digit1     ---p===r-p-
      =>
      a          ---p=r-----
      b          ---------p-`,
    ));

  it('lets the longest of several chords win', () =>
    binds(
      {
        save: chord('Control', 'KeyS'),
        saveAs: chord('Control', 'Shift', 'KeyS'),
        other: chord('Alt', 'KeyS'),
      },
      `
      ControlLeft  p============
      ShiftLeft    -p===r-----p=
      KeyS         ---p===r-p===
      =>
      save         ---------p=C-
      saveAs       ---p=r-----p=`,
    ));

  it('does not suppress a chord that merely overlaps, or one of its own length', () =>
    binds(
      { a: chord('KeyA', 'KeyB', 'KeyC'), b: chord('KeyC', 'KeyD'), c: chord('KeyD', 'KeyC') },
      `
      KeyA  p====
      KeyB  p====
      KeyD  p====
      KeyC  --p=r
      =>
      a     --p=r
      b     --p=r
      c     --p=r`,
    ));

  it('matches one side of a modifier with either side', () =>
    binds(
      {
        left: 'ShiftLeft',
        item: chord('Shift', 'Digit1'),
        any: 'Alt',
        map: chord('AltLeft', 'KeyM'),
      },
      `
      ShiftLeft  p======
      Digit1     --p====
      AltLeft    ----p==
      KeyM       ------p
      =>
      left       p=C----
      item       --p====
      any        ----p=C
      map        ------p`,
    ));

  it('takes only its own key out of a vector', () =>
    binds(
      { move: vector(wasd), save: chord('Control', 'KeyS') },
      `
      KeyD         p=====r
      ControlLeft  -p=====
      KeyS         --p=r--
      =>
      move         →-----0
      save         --p=r--`,
    ));

  it('does not press the opposite key when it takes one that was down', () =>
    binds(
      { move: vector(wasd), save: chord('Control', 'KeyS') },
      `
      KeyS         p====
      KeyW         -p===
      ControlLeft  ---p=
      =>
      move         ↓0---
      save         ---p=`,
    ));

  it('works across devices, and gives the value of its last control', () =>
    binds(
      { boost: chord('Shift', 'PadRightTrigger') },
      `
      ShiftLeft        -p=====r
      PadRightTrigger  --4-9---
      =>
      boost            --4-9--0`,
    ));

  it('passes motion only while the other controls are down', () =>
    binds(
      { orbit: chord('MouseRight', 'MouseMove'), point: 'MouseMove' },
      `
      MouseRight  ---p===r--
      MouseMove   -a---a---a
      a = [1, 2]
      =>
      orbit       -----a----
      point       -a-------a
      a = [1, 2] delta`,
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
