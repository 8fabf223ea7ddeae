import { fromSdl } from 'marblepad';
import { marbleTest } from 'marblepad/marbles';
import { of, Subject } from 'rxjs';
import { describe, expect, it } from 'vitest';
import { collect } from '../support/lanes.js';

const translates = (events, diagram) =>
  marbleTest(({ cold, expectLanes }) => {
    const letters = 'abcdefghijklmnop'.slice(0, events.length);
    const values = Object.fromEntries(events.map((event, index) => [letters[index], event]));
    expectLanes(cold(letters, values).pipe(fromSdl())).toBe(diagram, { ordered: true });
  });
const down = (scancode) => ({ type: 'SDL_KEYDOWN', scancode });
const up = (scancode) => ({ type: 'SDL_KEYUP', scancode });
const padAxis = (which, axis, value) => ({ type: 'SDL_CONTROLLERAXISMOTION', which, axis, value });
const padDown = (which, button) => ({ type: 'SDL_CONTROLLERBUTTONDOWN', which, button });

describe('fromSdl', () => {
  it('names keys by scancode, and ignores repeats and orphan releases', () =>
    translates(
      [down(26), down(26), up(4), up(26), down(231), down(51), down(104)],
      `
      KeyW       p==r---
      MetaRight  ----p==
      Semicolon  -----p=
      F13        ------p`,
    ));

  it('makes unknown scancodes one key, Unidentified', () =>
    translates([down(50), down(300), up(50), up(300)], 'Unidentified p==r'));

  it('gives the mouse the same events as a browser', () =>
    translates(
      [
        { type: 'SDL_MOUSEMOTION', x: 30, y: 40, xrel: 3, yrel: -4 },
        { type: 'SDL_MOUSEBUTTONDOWN', button: 3 },
        { type: 'SDL_MOUSEBUTTONUP', button: 3 },
        { type: 'SDL_MOUSEWHEEL', x: 0, y: 1 },
        { type: 'SDL_MOUSEWHEEL', x: 1, y: 0 },
        { type: 'SDL_MOUSEMOTION', x: 30, y: 40, xrel: 0, yrel: 0 },
      ],
      `
      MousePosition  a---   -a
      MouseMove      b---   --
      MouseRight     -pr-   --
      Wheel          ---w   v-
      WheelUp        ---(pr)--
      a = [30, 40]; b = [3, -4] delta; w = [0, -120] delta; v = [120, 0] delta`,
    ));

  it('numbers controllers from the lowest free number, and cancels at unplugging', () =>
    translates(
      [
        { type: 'SDL_CONTROLLERDEVICEADDED', which: 7, name: 'Pad' },
        padDown(7, 6),
        padAxis(7, 1, -32768),
        padAxis(9, 5, 32767),
        { type: 'SDL_CONTROLLERDEVICEREMOVED', which: 7 },
        padDown(12, 11),
        { type: 'SDL_CONTROLLERBUTTONUP', which: 12, button: 11 },
        padDown(12, 15),
      ],
      `
      pad0                  a---(.r)p--
      PadStart              -p==U   ---
      PadLeftStick          --↑-U   ---
      pad1                  ---p=   ===
      pad1.PadRightTrigger  ---p=   ===
      PadUp                 -----   pr-
      PadButton17           -----   --p
      a = {"value":1,"id":"Pad"}`,
    ));

  it('cancels everything when the window loses the focus', () =>
    translates(
      [
        down(26),
        down(4),
        up(4),
        padDown(0, 0),
        padAxis(0, 0, 32767),
        { type: 'SDL_WINDOWEVENT_FOCUS_LOST' },
        up(26),
        padDown(0, 1),
      ],
      `
      KeyW          p====B--
      KeyA          -pr-----
      pad0          ---p====
      PadSouth      ---p=B--
      PadLeftStick  ----→B--
      PadEast       -------p`,
    ));

  it('ignores malformed events', () =>
    translates(
      [
        null,
        {},
        down(NaN),
        down(-1),
        { type: 'SDL_MOUSEMOTION' },
        { type: 'SDL_MOUSEWHEEL', x: NaN, y: 1 },
        { type: 'SDL_MOUSEWHEEL', x: 0, y: 0 },
        { type: 'SDL_MOUSEBUTTONDOWN', button: 6 },
        padAxis(0, 0, NaN),
        padAxis(0, 6, 1),
        padDown(undefined, 0),
        padDown(0, 1e9),
        { type: 'SDL_CONTROLLERDEVICEREMOVED' },
        down(4),
      ],
      `
      KeyA  -------------p`,
    ));
});

describe('fromSdl, at the edges', () => {
  const rawOf = (...events) => collect(of(...events).pipe(fromSdl()));

  it('scales axes and the wheel, and keeps motion along one axis', () => {
    const events = rawOf(
      padAxis(7, 3, -16384),
      padAxis(7, 4, 32767),
      { type: 'SDL_MOUSEWHEEL', x: 0, y: -2 },
      { type: 'SDL_MOUSEMOTION', x: 1, y: 1, xrel: 0, yrel: 3 },
      { type: 'SDL_MOUSEBUTTONDOWN', button: 5 },
    );
    expect(events).toMatchObject([
      { control: 'PadConnected', id: 'SDL controller' },
      { control: 'PadRightStick', x: 0, y: -0.5 },
      { control: 'PadLeftTrigger', value: 1 },
      { control: 'Wheel', y: 240 },
      { control: 'WheelDown', value: 1 },
      { control: 'WheelDown', value: 0 },
      { control: 'WheelDown', value: 1 },
      { control: 'WheelDown', value: 0 },
      { control: 'MousePosition' },
      { control: 'MouseMove', y: 3 },
      { control: 'MouseForward' },
    ]);
  });

  it.each([
    ['slow notches after a fast spin', [2, 3, 1, 1, 1, 1], [2, 3, 1, 1, 1, 1]],
    ['a turn back', [-3, 1, -1], [-3, 1, -1]],
    ['a fine wheel', [0.5, 0.25, 0.5, -0.5, -0.5], [0, 0, 1, 0, -1]],
    ['a wild count', [1e9], [10]],
  ])('makes a step of each notch: %s', (_, turns, steps) => {
    const source = new Subject();
    const events = collect(source.pipe(fromSdl()));
    const stepsOf = (dy) => {
      source.next({ type: 'mouseWheel', dx: 0, dy });
      const signs = { Wheel: 0, WheelUp: 1, WheelDown: -1 };
      return events.splice(0).reduce((sum, { control, value }) => sum + signs[control] * value, 0);
    };
    expect(turns.map(stepsOf)).toEqual(steps);
  });

  it('unplugs the pad that is named, once, and survives the hole that it leaves', () => {
    const pad = (change, which) => ({ type: `SDL_CONTROLLERDEVICE${change}`, which });
    const events = rawOf(
      ...[4, 5, 6].map((which) => pad('ADDED', which)),
      pad('REMOVED', 5),
      pad('REMOVED', 5),
      { type: 'SDL_WINDOWEVENT_FOCUS_LOST' },
      pad('REMOVED', 6),
    );
    expect(events.slice(3).map(({ device, value }) => [device, value])).toEqual([
      ['pad1', 0],
      ['pad2', 0],
    ]);
  });
});
