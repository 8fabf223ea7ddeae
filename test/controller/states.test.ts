import * as pad from 'marblepad';
import { describe, expect, it, vi } from 'vitest';
import { brief, game, rig } from '../support/rig.js';

describe('input states', () => {
  it('do not close the menu with the key that opened it', () => {
    const { devices, input, heard } = rig();
    input.on('open', 'press', () => input.enter('menu'));
    input.on('close', 'press', () => input.leave('menu'));
    devices.press('Escape').waitTicks(2).release('Escape');
    expect([heard(), input.isEntered('menu')]).toEqual([['open press', 'open layer'], true]);
    devices.tap('Escape');
    expect(input.isEntered('menu')).toBe(false);
  });

  it('change when the event ends, after all its handlers', () => {
    const { devices, input } = rig();
    const seen = [];
    input.on('open', 'press', () => input.enter('menu'));
    input.on('open', 'press', () => seen.push(input.isEntered('menu')));
    devices.press('Escape');
    expect([...seen, input.isEntered('menu')]).toEqual([false, true]);
  });

  it('come and go, each with its claims and handlers, while the master logs everything', () => {
    const { devices, input } = rig();
    const [own, log] = [[], []];
    input.addState('console', {
      map: pad.inputMap({ send: 'Enter' }),
      priority: 5,
      claims: ['keyboard'],
    });
    input.onState('console', (event) => own.push(brief(event)));
    input.onState('master', (event, state) => log.push(`${state}: ${brief(event)}`));
    input.enter('console');
    devices.press('Space').press('Enter').moveMouse(1, 0).press('F2');
    input.removeState('console');
    expect(own).toEqual(['send press', 'send layer']);
    expect(log).toEqual([
      'console: send press',
      'game: look change',
      'master: shot press',
      'console: send layer',
    ]);
    expect(() => input.enter('console')).toThrow(
      'There is no input state "console". The states are: master, game, menu.',
    );
  });

  it('refuse to lose the built-in ones', () => {
    const { input } = rig();
    expect(() => input.leave('master')).toThrow('always active');
    expect(() => input.removeState('game')).toThrow('a state of your own');
    expect(() => input.addState('menu', { map: {} })).toThrow('must be new');
  });
});

describe('rebinding', () => {
  it('captures the second press of the key that began it, and keeps it from the game', () => {
    const { devices, input, heard } = rig();
    const captures = [];
    input.enter('menu');
    input.on('accept', 'press', () =>
      input.capture().subscribe((capture) => captures.push(capture.binding)),
    );
    devices.press('Enter').release('Enter');
    heard();
    devices.press('Enter');
    expect(captures).toEqual(['Enter']);
    devices.release('Enter').press('Escape');
    expect(heard()).toEqual(['close press']);
  });

  it('is kept by a store, which never overwrites what it cannot read', () => {
    const texts = new Map([['marblepad-bindings-menu', '{ oops']]);
    const storage = {
      getItem: (key) => texts.get(key) ?? null,
      setItem: (key, text) => texts.set(key, text),
    };
    const onWarning = vi.fn();
    const options = {
      store: (defaults, { key }) => pad.bindingsStore(defaults, { key, storage }),
      onWarning,
    };
    const first = rig(options).input;
    first.setMap('game', pad.rebind(game, 'jump', 'Space', 'KeyJ'));
    first.setMap('menu', {});
    expect([texts.get('marblepad-bindings-menu'), onWarning.mock.calls.length]).toEqual([
      '{ oops',
      2,
    ]);

    const { devices, heard } = rig(options);
    devices.press('Space').press('KeyJ').release('Space');
    expect(heard()).toEqual(['jump press']);
  });
});
