import { actionState, axis, bind, held, inputMap, threshold, ticks } from 'marblepad';
import { marbleTest, VirtualDevices } from 'marblepad/marbles';
import { pipe } from 'rxjs';
import { describe, expect, it } from 'vitest';
import { chart, collect } from '../support/lanes.js';

const map = inputMap({
  jump: 'KeyJ',
  walk: 'KeyW',
  steer: [axis('KeyA', 'KeyD'), 'PadLeftX'],
  look: ['MouseMove', 'PadRightStick'],
  zoom: 'Wheel',
  aim: 'MousePosition',
});

function play() {
  const devices = new VirtualDevices();
  const states = collect(
    devices.raw$.pipe(bind(map), threshold(), actionState(ticks(60, devices.clock))),
  );
  return { devices, states };
}
const edges = (state, action) =>
  ['pressed', 'justPressed', 'justReleased', 'justCancelled']
    .filter((query) => state[query](action))
    .join(' ');

describe('actionState', () => {
  it('shows a tap between two ticks as pressed and released, and not down', () => {
    const { devices, states } = play();
    devices.tap('KeyJ').waitTicks(2);
    expect(states.map((state) => edges(state, 'jump'))).toEqual(['justPressed justReleased', '']);
    expect(states[0].events.map(({ phase }) => phase)).toEqual(['press', 'release']);
  });

  it('shows a press in exactly one tick, after a frame with none and a frame with two', () => {
    const { devices, states } = play();
    devices.press('KeyJ').wait(10).wait(25);
    expect(states.map((state) => edges(state, 'jump'))).toEqual(['pressed justPressed', 'pressed']);
  });

  it('cancels at blur, and then takes a new press', () => {
    const { devices, states } = play();
    devices.press('KeyW').waitTicks().blur().waitTicks().press('KeyW').waitTicks();
    expect(states.map((state) => edges(state, 'walk'))).toEqual([
      'pressed justPressed',
      'justReleased justCancelled',
      'pressed justPressed',
    ]);
  });

  it('sums motion over a tick, apart from the tilt of a stick', () => {
    const { devices, states } = play();
    devices.tilt('PadRightStick', 0, 0.25).moveMouse(3, 1).wait(10).moveMouse(4, 1).waitTicks(2);
    expect(states.map((state) => state.delta('look'))).toEqual([
      { x: 7, y: 2 },
      { x: 0, y: 0 },
    ]);
    expect(states.map((state) => state.vector('look'))).toEqual([
      { x: 0, y: 0.25 },
      { x: 0, y: 0.25 },
    ]);
  });

  it('scrolls once, however the mouse moves afterwards', () => {
    const { devices, states } = play();
    devices.scroll(120).waitTicks().moveMouse(1, 1).waitTicks().moveMouse(1, 1).waitTicks();
    expect(states.map((state) => state.delta('zoom').y)).toEqual([120, 0, 0]);
  });

  it('reads a light tilt and a position without a press', () => {
    const { devices, states } = play();
    devices.set('PadLeftX', 0.3).pointAt(30, 40).waitTicks(3);
    expect([
      states[2].value('steer'),
      states[2].vector('steer'),
      edges(states[2], 'steer'),
    ]).toEqual([0.3, { x: 0.3, y: 0 }, '']);
    expect([states[2].vector('aim'), edges(states[2], 'aim')]).toEqual([{ x: 30, y: 40 }, '']);
  });

  it('emits the same object for idle ticks, and never changes an old state', () => {
    const { devices, states } = play();
    devices.press('KeyW').waitTicks();
    const first = JSON.stringify(states[0]);
    devices.waitTicks(2).release('KeyW').moveMouse(1, 1).waitTicks();
    expect(states[2]).toBe(states[1]);
    expect(JSON.stringify(states[0])).toBe(first);
  });

  it('compares and serialises by content, whatever came before', () => {
    const [one, other] = [play(), play()];
    one.devices.press('KeyW').press('KeyD').press('KeyJ').waitTicks(2);
    other.devices
      .tap('KeyA')
      .moveMouse(1, 1)
      .press('KeyJ')
      .waitTicks()
      .press('KeyD')
      .press('KeyW')
      .waitTicks(2);
    expect(one.states.at(-1)).toEqual(other.states.at(-1));
    expect(JSON.stringify(one.states.at(-1))).toBe(JSON.stringify(other.states.at(-1)));
    other.devices.release('KeyW').waitTicks(2);
    expect(one.states.at(-1)).not.toEqual(other.states.at(-1));
  });

  it('waits one more tick for the last press before it completes', () =>
    chart(
      'actions',
      (scheduler) => actionState(ticks(200, scheduler)),
      `
      jump  -----p-|
      =>
      jump  ----------(p|)`,
    ));

  it('completes with its source when all input was seen', () =>
    chart(
      'actions',
      (scheduler) => actionState(ticks(200, scheduler)),
      `
      jump  -p-----|
      =>
      jump  -----p-|`,
    ));

  it('does not wait for a tick that cannot come', () =>
    marbleTest(({ actions, cold, expectLanes }) => {
      expectLanes(actions('jump -p---|').pipe(actionState(cold('---|')))).toBe('jump -----|');
      expectLanes(actions('jump -p|').pipe(actionState(cold('----|')))).toBe('jump ----|');
    }));

  it('has the holds of a tick in that tick', () =>
    chart(
      'actions',
      (scheduler) => pipe(held(ticks(250, scheduler)), actionState(ticks(250, scheduler))),
      `
      jump  -p--------r|
      =>
      jump  ----(ph)---h---(r|)`,
    ));
});
