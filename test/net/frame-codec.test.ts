import fc from 'fast-check';
import { actionState, bind, DataError, inputMap, threshold } from 'marblepad';
import { frameCodec } from 'marblepad/net';
import { Subject } from 'rxjs';
import { describe, expect, it } from 'vitest';
import { collect, key } from '../support/lanes.js';
import { forAll } from '../support/properties.js';

const map = inputMap({ jump: 'Space', gas: 'PadLeftX', move: 'PadRightStick', look: 'MouseMove' });
const codec = frameCodec({ jump: 'button', gas: 'axis', move: 'vector', look: 'motion' });

function stateAfter(...events) {
  const [raw$, tick$] = [new Subject(), new Subject()];
  const states = collect(raw$.pipe(bind(map), threshold(), actionState(tick$)));
  for (const event of events) raw$.next(event);
  tick$.next(0);
  return states[0];
}
const sent = (state, by = codec) => by.decode(by.encode(state));
const gas = (value) => ({ device: 'pad0', control: 'PadLeftX', value });
const tilt = (x, y) => ({
  device: 'pad0',
  control: 'PadRightStick',
  value: Math.hypot(x, y),
  x,
  y,
});
const edgesOf = (state) =>
  [state.pressed, state.justPressed, state.justReleased, state.justCancelled].map((read) =>
    read.call(state, 'jump'),
  );

describe('frameCodec', () => {
  it('packs a tick at rest in one byte, and a busy one in a few', () => {
    expect(codec.encode(stateAfter())).toEqual(Uint8Array.of(0));
    expect(
      codec.encode(stateAfter(key('Space'), gas(0.3), tilt(0.5, -0.2))).length,
    ).toBeLessThanOrEqual(6);
  });

  it('keeps a tap within the tick, and a cancellation', () => {
    expect(edgesOf(sent(stateAfter(key('Space'), key('Space', 0))))).toEqual([
      false,
      true,
      true,
      false,
    ]);
    expect(
      edgesOf(sent(stateAfter(key('Space'), { ...key('Space', 0), cancelled: 'blur' }))),
    ).toEqual([false, true, true, true]);
  });

  it('is within half a step, and exact at rest and full tilt, at any precision', () =>
    forAll(
      [fc.integer({ min: 2, max: 24 }), fc.double({ min: -1, max: 1, noNaN: true })],
      (bits, value) => {
        const precise = frameCodec({ gas: { type: 'axis', bits }, move: { type: 'vector', bits } });
        const through = (level) => sent(stateAfter(gas(level)), precise).value('gas');
        expect([-1, 0, 1].map(through)).toEqual([-1, 0, 1]);
        expect(Math.abs(through(value) - value)).toBeLessThanOrEqual(
          0.5 / (2 ** (bits - 1) - 1) + 1e-15,
        );
        const full = sent(stateAfter(tilt(Math.cos(3 * value), Math.sin(3 * value))), precise);
        expect(full.value('move')).toBe(1);
        expect(Math.hypot(full.vector('move').x, full.vector('move').y)).toBeCloseTo(1, 12);
      },
    ));

  it('keeps motion, and cuts it off at its reach', () => {
    const moved = (x, y) =>
      sent(
        stateAfter({
          device: 'mouse',
          control: 'MouseMove',
          value: Math.hypot(x, y),
          x,
          y,
          delta: true,
        }),
      ).delta('look');
    expect([moved(3, -7.5), moved(1e6, 0)]).toEqual([
      { x: 3, y: -7.5 },
      { x: 4096 - 1 / 2048, y: 0 },
    ]);
  });

  it('reads any bytes as a frame within its range, or refuses them', () =>
    forAll(
      [fc.uint8Array({ maxLength: 5 })],
      (bytes) => {
        let frame;
        try {
          frame = codec.decode(bytes);
        } catch (error) {
          return void expect(error).toBeInstanceOf(DataError);
        }
        for (const level of [frame.value('gas'), frame.vector('move').x])
          expect(Math.abs(level)).toBeLessThanOrEqual(1);
      },
      2000,
    ));

  it('names a mistake', () => {
    expect(() => frameCodec({ jump: 'buton' })).toThrow(/frameCodec: jump.*button/);
    expect(() => frameCodec({ gas: { type: 'axis', bits: 1 } })).toThrow(/gas: bits.*2 to 24/);
    expect(() => sent(stateAfter()).pressed('duck')).toThrow(/frameCodec.*duck/);
    expect(() => codec.decode(new Uint8Array())).toThrow('cut short');
  });
});
