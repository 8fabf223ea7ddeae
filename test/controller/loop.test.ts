import fc from 'fast-check';
import { activeDevice, displayName, held, pollTicks, ticks } from 'marblepad';
import { Observable, Subject } from 'rxjs';
import { describe, expect, it, vi } from 'vitest';
import { collect, key } from '../support/lanes.js';
import { forAll } from '../support/properties.js';
import { brief, game, rig } from '../support/rig.js';

describe('a fixed step', () => {
  it.each([60, 59.94, 60.05])('gives a %d Hz display with jitter one tick a frame', (hertz) =>
    forAll(
      [fc.array(fc.double({ min: -2, max: 2, noNaN: true }), { minLength: 300, maxLength: 300 })],
      (jitter) => {
        const { input, states } = rig();
        const counts = jitter.map((late, frame) => {
          input.update(1000 / hertz + late - (jitter[frame - 1] ?? 0));
          return states.splice(0).length;
        });
        expect(new Set(counts)).toEqual(new Set([1]));
      },
      20,
    ),
  );

  it.each([30, 59, 75, 144])('keeps to real time on a %d Hz display', (hertz) => {
    const { input, states } = rig();
    for (let frame = 0; frame < hertz * 60; frame++) input.update(1000 / hertz);
    expect(Math.abs(states.length - 3600)).toBeLessThanOrEqual(1);
  });

  it('finds the beat again when the window moves to a display of another rate', () => {
    const { input, states } = rig();
    const ticksPerFrame = (hertz) =>
      Array.from({ length: 240 }, (_, frame) => {
        input.update(1000 / hertz + (frame % 2 ? 1.5 : -1.5));
        return states.splice(0).length;
      })
        .slice(-60)
        .join('');
    expect(ticksPerFrame(60)).toMatch(/^1+$/);
    expect(ticksPerFrame(120)).toMatch(/^((01)+|(10)+)$/);
    expect(ticksPerFrame(30)).toMatch(/^2+$/);
    // In step with the display, each frame ends on a tick.
    expect(input.fraction).toBe(0);
  });

  it('shows a press to exactly one tick, across a frame with none and a frame with two', () => {
    const { devices, input, states } = rig();
    devices.press('Space');
    input.update(5);
    expect(input.fraction).toBe(5 / 17);
    input.update(30);
    expect(states.map((state) => state.justPressed('jump'))).toEqual([true, false]);
  });

  it('does not make up for a stall', () => {
    const { input, states } = rig();
    input.update(60_000);
    expect(states.length).toBe(6);
  });
});

describe('a variable step', () => {
  it('neither drops nor doubles an edge, even in a frame of no length', () => {
    const { devices, input } = rig({ fps: 'variable' });
    devices.tap('Space');
    expect([0, 50, 3].map((ms) => input.update(ms).events.map(brief))).toEqual([
      ['jump press', 'jump release'],
      [],
      [],
    ]);
  });
});

describe('an action handle', () => {
  it('follows the ticks', () => {
    const { devices, input } = rig();
    const [steer, look] = [input.action('steer'), input.action('look')];
    devices.press('KeyA').moveMouse(3, 0).moveMouse(4, 0).waitTicks();
    expect([steer.value, steer.justPressed, look.delta]).toEqual([-1, true, { x: 7, y: 0 }]);
    devices.blur().waitTicks();
    expect([steer.pressed, steer.justCancelled, look.delta.x]).toEqual([false, true, 0]);
    devices.waitTicks();
    expect(steer.justReleased).toBe(false);
  });
});

describe('pausing', () => {
  it("stops the game's ticks, and keeps the menu and Start alive", () => {
    const { devices, input, states } = rig();
    const paused = [];
    input.on('pause', 'press', () =>
      input.isPaused ? (input.leave('menu'), input.resume()) : (input.pause(), input.enter('menu')),
    );
    input.onPausedTick((state) => paused.push(state.justPressed('accept')));
    devices.press('KeyD').waitTicks().tap('PadStart').tap('Enter').waitTicks(2).release('KeyD');
    expect([states.length, paused]).toEqual([1, [true, false]]);
    devices.tap('PadStart').waitTicks();
    expect([input.state.justCancelled('steer'), input.state.justPressed('accept')]).toEqual([
      true,
      false,
    ]);
    devices.press('KeyD').waitTicks();
    expect(input.state.events.map(brief)).toEqual(['steer press']);
  });
});

describe('code', () => {
  it('triggers and releases actions, beside the keys', () => {
    const { devices, input, heard } = rig();
    input.trigger('jump');
    devices.tap('Space');
    input.trigger('look', { x: 0, y: -1 });
    devices.waitTicks();
    input.release('jump');
    expect([heard(), input.state.vector('look')]).toEqual([
      ['jump press', 'look press', 'jump release'],
      { x: 0, y: -1 },
    ]);
    expect(() => input.trigger('jmup')).toThrow('The actions are: pause, shot, jump');
  });

  it('resets everything', () => {
    const { devices, input, heard } = rig();
    devices.press('KeyA');
    input.trigger('jump');
    heard();
    input.reset();
    expect(heard()).toEqual(['steer layer', 'jump layer']);
    input.enter('menu');
    input.pause();
    input.reset();
    devices.release('KeyA').tap('Space');
    expect([heard(), input.isPaused]).toEqual([['jump press', 'jump release'], false]);
  });

  it('reloads the devices after the event, cancelling what they held', () => {
    const sources = [];
    const { input, heard } = rig({
      devices: () => new Observable((source) => void sources.push(source)),
    });
    input.on('jump', 'press', () => {
      input.reloadDevices();
      expect(sources.length).toBe(1);
    });
    sources[0].next(key('Space'));
    input.update(0);
    expect([heard(), sources.map(({ closed }) => closed)]).toEqual([
      ['jump press', 'jump unplug'],
      [true, false],
    ]);
  });

  it('disposes of everything, even from a handler', () => {
    const { devices, input, states, heard } = rig();
    const complete = vi.fn();
    input.state$.subscribe({ complete });
    input.onTick(() => input.dispose());
    devices.waitTicks(3).press('Space');
    expect([states.length, heard(), input.clock.actions, complete.mock.calls]).toEqual([
      1,
      [],
      [],
      [[]],
    ]);
  });

  it("throws a handler's exception from update, and loses no other handler", () => {
    const { devices, input, heard } = rig();
    input.on('jump', 'press', () => {
      throw new Error('broken');
    });
    devices.press('Space');
    expect(() => input.update(17)).toThrow('broken');
    expect([heard(), input.update(17).pressed('jump')]).toEqual([['jump press'], true]);
  });
});

describe('while paused', () => {
  it('fraction stands still', () => {
    const { input } = rig();
    input.update(5);
    input.pause();
    const fractions = [3, 7, 11, 20].map((ms) => (input.update(ms), input.fraction));
    expect(new Set(fractions)).toEqual(new Set([5 / 17]));
    input.resume();
    expect(input.fraction).toBe(13 / 17);
  });

  it('update and action show the game at rest, and pollTicks gives it no tick', () => {
    const { devices, input } = rig();
    const steps = (ms) => pollTicks(input, ms).map((state) => state.value('steer'));
    input.pause();
    devices.press('KeyD');
    expect([steps(20), input.update(20).value('steer'), input.action('steer').value]).toEqual([
      [],
      0,
      0,
    ]);
    input.resume();
    devices.release('KeyD').press('KeyA');
    expect([steps(1), steps(30)]).toEqual([[], [-1, -1]]);
  });
});

describe('a hold handler', () => {
  const holdsOf = (input, action) => {
    const holds = [];
    input.on(action, 'hold', ({ ticks, value }) => holds.push([ticks, value]));
    return holds;
  };

  it('fires at each tick that the action is down, and adds nothing to the streams', () => {
    const { devices, input, heard } = rig();
    const holds = holdsOf(input, 'steer');
    devices.wait(40).press('KeyA').waitTicks(3).release('KeyA').waitTicks().tap('KeyD').waitTicks();
    devices.press('KeyD').waitTicks();
    expect(holds).toEqual([
      [1, -1],
      [2, -1],
      [3, -1],
      [1, 1],
    ]);
    expect([heard().includes('steer hold'), input.state.events.length]).toEqual([false, 1]);
  });

  it('fires once a tick where the interactions make holds too', () => {
    const { devices, input } = rig({ through: (clock) => held(ticks(60, clock)) });
    const holds = holdsOf(input, 'jump');
    devices.press('Space').waitTicks(2);
    expect(holds).toEqual([
      [1, 1],
      [2, 1],
    ]);
  });

  it("hears the tape's actions and the watcher's master keys in a playback", () => {
    const { devices, input } = rig();
    const tape = input.record();
    devices.press('Space').press('F2').wait(40).blur();
    input.stop();
    const [jumps, shots, pauses] = ['jump', 'shot', 'pause'].map((action) =>
      holdsOf(input, action),
    );
    input.play(tape.recording());
    devices.press('PadStart').wait(35);
    expect([jumps.length, shots.length, pauses.length]).toEqual([2, 0, 2]);
  });
});

describe('the streams', () => {
  const endsOf = (input) => {
    const ends = [];
    for (const stream of [input.state$, input.action$, input.raw$])
      stream.subscribe({
        error: (error) => ends.push(error.message),
        complete: () => ends.push('done'),
      });
    return ends;
  };

  it('fail with a source, for late subscribers too', () => {
    const source = new Subject();
    const { input } = rig({ devices: () => source });
    const early = endsOf(input);
    source.error(new Error('broken'));
    expect([...early, ...endsOf(input)]).toEqual(Array(6).fill('broken'));
  });

  it('complete with the controller, for late subscribers too', () => {
    const { input } = rig();
    const early = endsOf(input);
    input.dispose();
    expect([...early, ...endsOf(input)]).toEqual(Array(6).fill('done'));
  });

  it('tell a late subscriber of the pads that are there', () => {
    const { devices, input } = rig();
    devices.plugIn('pad0', 'Gone').unplug('pad0').plugIn('pad1', '054c-0ce6-DualSense');
    const active = collect(input.raw$.pipe(activeDevice(game, input.state$)));
    expect(collect(input.raw$).map(({ device }) => device)).toEqual(['pad1']);
    devices.tap('PadSouth', 'pad1').waitTicks();
    expect(displayName('PadSouth', { pad: active[0].id })).toBe('Cross');
  });
});
