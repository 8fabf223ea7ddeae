import * as pad from 'marblepad';
import { map } from 'rxjs';
import { describe, expect, it } from 'vitest';
import { rig } from '../support/rig.js';
import { standInTab } from '../support/tab.js';

const fail = (message) => () => {
  throw new Error(message);
};

describe('a controller', () => {
  it('runs on animation frames, draws after each, and stops when it is disposed', () => {
    const [tab, drawn] = [standInTab(), []];
    const { input, states } = rig({ fps: 10, maxStep: 250 });
    input.run((fraction) => drawn.push([states.length, fraction]));
    [0, 70, 130, 5000].forEach(tab.frameAt);
    input.dispose();
    tab.frameAt(5100);
    expect(drawn).toEqual([
      [0, 0],
      [0, 0.7],
      [1, 0.3],
      [3, 0.8],
    ]);
  });

  it.each([60, 'variable'])('lets true timing move its clock, at fps %s', (fps) => {
    const timing = { stamp: () => (raw$) => raw$, advance: (clock) => clock.advanceBy(7) };
    const { input } = rig({ fps, timing });
    input.update(50);
    expect(input.clock.now()).toBe(7);
  });

  it.each([-1, NaN, undefined])('refuses an update of %s ms', (ms) => {
    expect(() => rig().input.update(ms)).toThrow('update: ms must be at least 0');
  });

  it('runs every tick handler that is still on, and then throws all that they threw', () => {
    const { input, states } = rig();
    input.onTick(() => last.unsubscribe());
    input.onTick(fail('one'));
    input.onTick(fail('two'));
    const last = input.onTick(fail('three'));
    expect(() => input.update(17)).toThrow(
      new AggregateError([new Error('one'), new Error('two')], 'Handlers threw.'),
    );
    expect(states).toHaveLength(1);
  });

  it('stops for good at an error in its interactions', () => {
    const { input, devices, heard } = rig({ through: () => map(fail('broken')) });
    devices.tap('Space');
    expect(heard()).toEqual(['broken']);
    expect(() => input.update(17)).toThrow('broken');
  });

  it.each(['game', 'master'])('refuses a state named %s', (name) => {
    expect(() => pad.controllerPipeline({}, { states: { [name]: { map: {} } } })).toThrow(
      `The state "${name}" is built in.`,
    );
  });
});
