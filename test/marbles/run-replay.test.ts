import { encodeJsonLines, encodeTape, orThrow, ReplayError } from 'marblepad';
import { assertDeterministic, parseDiagram, runReplay, VirtualDevices } from 'marblepad/marbles';
import { marbleMatchers } from 'marblepad/marbles/vitest';
import { NEVER } from 'rxjs';
import { describe, expect, it } from 'vitest';
import game from '../../examples/replay/game.js';
import { collect } from '../support/lanes.js';

expect.extend(marbleMatchers);
const walk = parseDiagram('KeyD p 99ms r 99ms |');
const dicey = { ...game, step: (world, _, tick) => void (world.x = tick < 4 ? 0 : Math.random()) };

describe('runReplay', () => {
  it('gives the final state, from a recording or the bytes of a file', () => {
    for (const given of [walk, orThrow(encodeTape(walk)), orThrow(encodeJsonLines(walk))]) {
      expect(runReplay(given, game).state.x).toBe(160 + 6 * 3);
    }
  });

  it('fails at once, with the tick at which the game threw', () => {
    let steps = 0;
    const step = () => {
      if (++steps === 3) throw new TypeError('fell through');
    };
    expect(() => runReplay(walk, { ...game, step })).toThrow(
      new ReplayError(3, 50, new TypeError('fell through')),
    );
    expect(steps).toBe(3);
  });

  it('does not hang on a pipeline that never completes', () => {
    expect(() => runReplay(walk, { input: (_, clock) => game.input(NEVER, clock) })).toThrow(
      'does not complete with its input',
    );
  });

  it('finds the tick at which two runs part', () => {
    assertDeterministic(walk, game);
    expect(() => assertDeterministic(walk, dicey)).toThrow('differ at tick 4');
  });
});

describe('the matchers', () => {
  it('compare outputs or a recording with a diagram', () => {
    const { outputs } = runReplay(walk, game);
    expect(outputs).toMatchDiagram('right 17ms p 99ms r');
    expect(() => expect(outputs).toMatchDiagram('right 17ms p')).toThrow(
      'first difference is at 117 ms',
    );
    expect(walk).toMatchDiagram('KeyD p 99ms r');
    expect(walk).not.toMatchDiagram('KeyD p 99ms r|');
  });

  it('check determinism', () => {
    expect(walk).toReplayDeterministically(game);
    expect(() => expect(walk).toReplayDeterministically(dicey)).toThrow('differ at tick 4');
  });
});

describe('VirtualDevices', () => {
  it('waits for whole ticks', () => {
    const devices = new VirtualDevices();
    const states = collect(game.input(devices.raw$, devices.clock));
    devices.wait(5).press('Space').waitTicks(2).release('Space').waitTicks();
    expect(states.map((state) => state.pressed('jump'))).toEqual([true, true, false]);
  });

  it('sends what real devices would, and keeps it as a recording', () => {
    const devices = new VirtualDevices()
      .plugIn('pad1')
      .tilt('PadLeftStick', 0, 1, 'pad1')
      .press('KeyW');
    devices.wait(1).blur().wait(1).unplug('pad1').wait(1).scroll(120).moveMouse(3, 4).pointAt(3, 4);
    expect(devices.recording()).toMatchDiagram(`
      pad1.PadConnected  p-r
      pad1.PadLeftStick  ↓-U
      KeyW               pB
      Wheel              ---a
      WheelDown          ---(pr)
      MouseMove          ---b
      MousePosition      ---d
      a = [0, 120] delta; b = [3, 4] delta; d = [3, 4]`);
  });
});

it('refuses a game whose step is misspelt, rather than run its pipeline alone', () => {
  const game = { input: (raw$) => raw$, start: () => ({}), stpe: () => Math.random() };
  expect(() => assertDeterministic(parseDiagram('Space p'), game)).toThrow('a start but no step');
});
