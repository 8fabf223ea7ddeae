import { chord, priorityMerge } from 'marblepad';
import { BehaviorSubject, map, NEVER, Subject } from 'rxjs';
import { describe, expect, it } from 'vitest';
import { collect, key } from '../support/lanes.js';

function layered(menu) {
  const [raw$, active] = [new Subject(), new BehaviorSubject(false)];
  const spy = (name) =>
    map(({ device, control, value }) => `${name} ${device} ${control} ${value}`);
  const layers = {
    game: { priority: 0, through: spy('game') },
    menu: { priority: 1, active, through: spy('menu'), ...menu },
    asleep: { priority: 2, active: NEVER, through: spy('asleep') },
  };
  const seen = collect(raw$.pipe(priorityMerge(layers)));
  /** What each call has caused. */
  const after = (work) => (seen.splice(0), work(), seen.splice(0));
  return {
    send: (...events) => after(() => events.forEach((event) => raw$.next(event))),
    open: () => after(() => active.next(true)),
  };
}
const pad = (device, control, value) => ({ device, control, value });

describe('a change of layers', () => {
  it('hands controls over in the order that they last left rest', () => {
    const { send, open } = layered({ resume: true });
    send(key('KeyA'), pad('pad0', 'PadAxis0', 0.5), key('KeyB'), key('KeyA', 0), key('KeyA'));
    send(pad('pad0', 'PadAxis0', 1));
    expect(open().slice(3)).toEqual([
      'menu pad0 PadAxis0 1',
      'menu keyboard KeyB 1',
      'menu keyboard KeyA 1',
    ]);
  });

  it('keeps one control of two pads apart', () => {
    const { send, open } = layered({ claims: ['pad1'] });
    send(pad('pad0', 'PadSouth', 1), pad('pad1', 'PadSouth', 1));
    expect(open()).toEqual(['game pad1 PadSouth 0']);
    expect(send(pad('pad0', 'PadSouth', 0))).toEqual(['game pad0 PadSouth 0']);
  });

  it('gives a resuming layer a whole chord whose last control went down first', () => {
    const { send, open } = layered({ resume: true, claims: [chord('ControlLeft', 'KeyS')] });
    send(key('KeyS'), key('ControlLeft'));
    expect(open()).toEqual([
      'game keyboard KeyS 0',
      'menu keyboard ControlLeft 1',
      'menu keyboard KeyS 1',
    ]);
  });
});

describe('claimed chords', () => {
  it('need all their modifiers, and any one chord is enough', () => {
    const { send, open } = layered({
      claims: [chord('KeyA', 'KeyB', 'KeyS'), chord('KeyC', 'KeyS')],
    });
    const ownerOfS = () => send(key('KeyS'), key('KeyS', 0))[0].split(' ')[0];
    open();
    send(key('KeyA'));
    expect(ownerOfS()).toBe('game');
    send(key('KeyB'));
    expect(ownerOfS()).toBe('menu');
  });

  it('of one control take it outright', () => {
    const { send, open } = layered({ claims: [chord('KeyS')] });
    open();
    expect(send(key('KeyS'))).toEqual(['menu keyboard KeyS 1']);
  });
});
