import * as pad from 'marblepad';
import { parseDiagram, runReplay, VirtualDevices } from 'marblepad/marbles';
import { BehaviorSubject, merge, pipe } from 'rxjs';
import { describe, expect, it } from 'vitest';
import { bytesOf, played, runner, stroll } from '../support/runner-game.js';

/** A game whose world is the list of its presses. */
const presses = (input) => ({
  input,
  start: () => [],
  step(world, { events }) {
    for (const { action, phase, player } of events)
      if (phase === 'press') world.push(player ? `${player}:${action}` : action);
  },
});
const gameOf = (map, options?) => presses(pad.controllerPipeline(map, options));
const pressesOf = (tape, game, options?) => runReplay(tape, game, options).state.join(' ');
const tapping =
  (...controls) =>
  (devices) =>
    controls.forEach((control) => devices.tap(control).wait(50));
const CURRENT = { bindings: 'current' };

describe('a test that stops or looks in', () => {
  const tape = played(runner(), stroll);

  it('stops at the first tick after which until is true', () => {
    const { state, outputs, isStopped } = runReplay(tape, runner(), { until: (w) => w.jumps });
    expect([state, outputs.length, isStopped]).toEqual([{ x: 142, jumps: 1 }, 71, true]);
  });

  it('is told if the tape ended first', () => {
    const outcome = runReplay(bytesOf(tape), runner(), { until: (world) => world.x < 0 });
    expect(outcome).toMatchObject({ state: { x: 300 }, isStopped: false });
    expect(runReplay(tape, runner())).not.toHaveProperty('isStopped');
  });

  it('stops before any step if the start will do', () => {
    const step = () => expect.unreachable();
    const outcome = runReplay(tape, runner({ step }), { until: (_, tick) => tick === 0 });
    expect(outcome).toEqual({ state: { x: 0, jumps: 0 }, outputs: [], isStopped: true });
  });

  it('stops between two ticks of one millisecond', () => {
    const game = { input: (raw$) => raw$, start: () => 0, step: (count) => count + 1 };
    expect(runReplay(parseDiagram('Space -(prp)'), game, { until: (n) => n === 2 }).state).toBe(2);
  });

  it('sees each world after its step, with the input of that step', () => {
    const seen = [];
    runReplay(tape, runner(), {
      onTick: (world, tick, state) => seen.push([tick, world.x, state.justPressed('jump')]),
      until: (_, tick) => tick === 71,
    });
    expect([seen.length, seen[0], seen[70]]).toEqual([71, [1, 2, false], [71, 142, true]]);
  });

  it.each(['onTick', 'until'])('fails with the very error that %s throws', (name) => {
    const error = new Error('too far');
    const look = (world) => {
      if (world.x === 300) throw error;
    };
    expect(() => runReplay(tape, runner(), { [name]: look })).toThrow(error);
  });

  it.each([
    [{ until: async () => false }, 'until returned a promise'],
    [{ onTick: async () => expect(1).toBe(2) }, 'onTick returned a promise'],
    [{ until: 60 }, 'until must be a function'],
    [{ ontick() {} }, 'onTick'],
    [{ bindings: 'today' }, 'current'],
    [{ renamed: 'jump=hop' }, "as in { jump: 'hop' }"],
    [{ renamed: ['jump'] }, "as in { jump: 'hop' }"],
    [{ renamed: new Map([['hop', 'jump']]) }, "as in { jump: 'hop' }"],
    [{ renamed: { hop: 1 } }, "as in { jump: 'hop' }"],
    [{ renamed: { hop: 'jmup' } }, 'no action "jmup". Did you mean "jump"?'],
    [{ renamed: { run: 'jump' } }, 'still has the action "run"'],
  ])('refuses the options %o', (options, message) => {
    expect(() => runReplay(tape, runner(), options)).toThrow(message);
  });
});

describe("a controller's tape, after the game's bindings have changed", () => {
  const before = gameOf({ jump: ['Space'], fire: ['KeyF'] });
  const swapped = gameOf({ jump: ['KeyF'], fire: ['Space'] });
  const tape = played(before, tapping('Space', 'Space', 'KeyF'));

  it('plays on its own bindings, or on the current ones, and stays as it was', () => {
    const copy = structuredClone(tape);
    expect(pressesOf(tape, swapped, CURRENT)).toBe('fire fire jump');
    expect(pressesOf(bytesOf(tape), swapped, CURRENT)).toBe('fire fire jump');
    expect(pressesOf(tape, swapped)).toBe('jump jump fire');
    expect(pressesOf(tape, swapped, { bindings: 'taped' })).toBe('jump jump fire');
    expect(tape).toEqual(copy);
  });

  it('shows that a binding has been lost', () => {
    expect(pressesOf(tape, gameOf({ jump: [], fire: ['KeyF'] }), CURRENT)).toBe('fire');
  });

  it('uses the current press points', () => {
    const map = { fire: ['PadRightTrigger'] };
    const pull = played(gameOf(map), (d) => d.plugIn().set('PadRightTrigger', 0.6).wait(50));
    const stiff = gameOf(map, { threshold: { press: 0.9, release: 0.8 } });
    expect([pressesOf(pull, stiff), pressesOf(pull, stiff, CURRENT)]).toEqual(['fire', '']);
  });

  it('uses the current bindings of a menu', () => {
    const withMenu = (map) => gameOf({ jump: ['Space'] }, { states: { menu: { map } } });
    const visit = played(withMenu({ accept: ['Enter'], back: ['Escape'] }), (devices, input) => {
      input.enter('menu');
      tapping('Enter')(devices);
    });
    expect(pressesOf(visit, withMenu({ accept: ['Escape'], back: ['Enter'] }), CURRENT)).toBe(
      'back',
    );
  });

  it('keeps what the player rebound in mid-run, and only that', () => {
    const rebound = played(before, (devices, input) => {
      tapping('Space')(devices);
      input.setMap('game', { jump: ['KeyJ'], fire: ['KeyF'] });
      tapping('KeyJ', 'KeyF')(devices);
    });
    const now = gameOf({ jump: ['KeyK'], fire: ['Space'] });
    expect(pressesOf(rebound, now)).toBe('jump jump fire');
    expect(pressesOf(rebound, now, CURRENT)).toBe('fire jump');
  });

  it('says that a wrapped pipeline hides its bindings', () => {
    const wrapped = presses((raw$, clock) => swapped.input(raw$, clock));
    expect(() => runReplay(tape, wrapped, CURRENT)).toThrow('the controllerPipeline itself');
  });
});

describe("a controller's tape, after an action has been renamed", () => {
  const before = gameOf({ jump: ['Space'], fire: ['KeyF'] });
  const after = gameOf({ hop: ['KeyH'], fire: ['KeyF'] });
  const renamed = { jump: 'hop' };

  it('fails and names the option, and then plays its own keys under the new name', () => {
    const tape = played(before, tapping('Space', 'KeyF'));
    expect(() => runReplay(tape, after)).toThrow(/"jump".*pass the option renamed/);
    expect(() => runReplay(tape, after, { renamed: { jmup: 'hop' } })).toThrow('"jump"');
    expect(pressesOf(tape, after, { renamed })).toBe('hop fire');
  });

  it('follows a rebinding in mid-run, on either bindings', () => {
    const tape = played(before, (devices, input) => {
      tapping('Space')(devices);
      input.setMap('game', { jump: ['KeyJ'], fire: ['KeyF'] });
      tapping('KeyJ')(devices);
    });
    expect(pressesOf(tape, after, { renamed })).toBe('hop hop');
    expect(pressesOf(tape, after, { renamed, ...CURRENT })).toBe('hop');
  });

  it('does not drop in silence a key that was rebound to the old name', () => {
    const tape = played(before, (devices, input) => {
      input.setMap('game', { jump: ['KeyJ'], fire: ['KeyF'] });
      tapping('KeyJ')(devices);
    });
    expect(() => runReplay(tape, after, CURRENT)).toThrow('"jump"');
  });

  it('triggers the new name, and never the old one', () => {
    const tape = played(before, (devices, input) => (input.trigger('jump'), devices.wait(50)));
    expect(pressesOf(tape, after, { renamed })).toBe('hop');
    expect(pressesOf(tape, after, { renamed, ...CURRENT })).toBe('hop');
    expect(() => runReplay(tape, after, CURRENT)).toThrow('"jump"');
  });

  it('keeps the keys of two actions that became one', () => {
    const tape = played(before, tapping('Space', 'KeyF'));
    const options = { renamed: { jump: 'act', fire: 'act' } };
    expect(pressesOf(tape, gameOf({ act: ['KeyE'] }), options)).toBe('act act');
  });
});

describe('a tape of two players', () => {
  const couch = (map, join = ['PadStart']) =>
    gameOf(map, { players: pad.localPlayers({ maxPlayers: 2, join }) });
  const tape = played(couch({ jump: ['PadSouth'], fire: ['PadWest'] }), (devices, input) => {
    devices.join('pad0').wait(50).tap('PadSouth').wait(50);
    devices.join('pad1').wait(50).tap('PadSouth').wait(50);
    input.player(2).setMap('game', { jump: ['PadNorth'], fire: ['PadWest'] });
    devices.tap('PadNorth').wait(50);
    input.player(1).trigger('jump');
    devices.wait(50);
  });

  it("plays on the current bindings, with one player's own rebinding", () => {
    const swapped = couch({ jump: ['PadWest'], fire: ['PadSouth'] });
    expect(pressesOf(tape, swapped)).toBe('1:jump 2:jump 2:jump 1:jump');
    expect(pressesOf(tape, swapped, CURRENT)).toBe('1:fire 2:fire 2:jump 1:jump');
  });

  it('joins with the current button', () => {
    const game = couch({ jump: ['PadSouth'], fire: ['PadWest'] }, ['PadSouth']);
    expect(pressesOf(tape, game, CURRENT)).toBe('2:jump 1:jump');
  });

  it('is renamed for everyone', () => {
    const game = couch({ hop: ['PadEast'], fire: ['PadWest'] });
    expect(pressesOf(tape, game, { renamed: { jump: 'hop' } })).toBe('1:hop 2:hop 2:hop 1:hop');
  });
});

describe("a pipe's tape with a taped map", () => {
  const piped = (map) => {
    const keys = pad.tapedValue('keys', map);
    const input = (raw$, clock) =>
      raw$.pipe(
        keys.use((map$) => pipe(pad.bind(map$), pad.threshold())),
        pad.actionState(pad.ticks(60, clock)),
      );
    return { ...presses(input), keys };
  };
  const [devices, sink] = [new VirtualDevices(), pad.memoryTape()];
  const map$ = new BehaviorSubject({ jump: ['KeyJ'] });
  const recording = merge(piped({ jump: ['Space'] }).keys.send(map$), devices.raw$)
    .pipe(pad.record(sink, devices.clock))
    .subscribe();
  tapping('KeyJ', 'Space', 'Space')(devices);
  map$.next({ jump: ['KeyK'] });
  tapping('KeyK')(devices);
  recording.unsubscribe();
  const tape = sink.recording();

  it("starts from the game's map with the current bindings, and still follows a rebinding", () => {
    expect(pressesOf(tape, piped({ jump: ['Space'] }))).toBe('jump jump');
    expect(pressesOf(tape, piped({ jump: ['Space'] }), CURRENT)).toBe('jump jump jump');
  });

  it('is renamed in every map', () => {
    expect(pressesOf(tape, piped({ hop: ['Space'] }), { renamed: { jump: 'hop' } })).toBe(
      'hop hop',
    );
  });
});
