import * as pad from 'marblepad';
import { describe, expect, it } from 'vitest';
import { collect } from '../support/lanes.js';
import { memoryStorage, storeIn } from '../support/memory-storage.js';
import { rig } from '../support/rig.js';
import { standInTab } from '../support/tab.js';

const map = pad.inputMap({ jump: ['Space', 'PadSouth'], run: pad.axis('KeyA', 'KeyD') });

function open(storage = memoryStorage(), more = {}, defaults = map) {
  const store = storeIn(storage);
  const warnings = [];
  const made = rig({ store, onWarning: (text) => warnings.push(text), ...more }, defaults);
  const controls = pad.playerControls(made.input);
  const [jump, left] = controls.getSnapshot().rows.filter(({ keyboard }) => keyboard.length > 0);
  return { ...made, storage, warnings, controls, jump, left };
}

describe("a slot's capture", () => {
  it("takes only its column's devices, while the game hears nothing", () => {
    const { controls, devices, jump, heard } = open();
    const captures = collect(controls.capture(jump.pad[0]));
    devices.tap('Space').tap('PadNorth').waitTicks();
    const keys = collect(controls.capture(jump.keyboard[0]));
    devices.tap('PadSouth').tap('MouseRight').waitTicks();
    expect([...captures, ...keys].map(({ binding }) => binding)).toEqual([
      'PadNorth',
      'MouseRight',
    ]);
    expect(heard()).toEqual([]);
    devices.tap('Space');
    expect(heard()).toEqual(['jump press', 'jump release']);
  });

  it('takes a chord for a whole binding, but not for a part, and not a key that was down', () => {
    const { controls, devices, jump, left } = open();
    const caught = (slot) => {
      devices.press('KeyQ');
      const captures = collect(controls.capture(slot));
      devices.release('KeyQ').press('ShiftLeft').tap('KeyJ').release('ShiftLeft').waitTicks();
      return captures[0].binding;
    };
    expect([caught(jump.keyboard[0]), caught(left.keyboard[0])]).toEqual([
      pad.chord('Shift', 'KeyJ'),
      'ShiftLeft',
    ]);
  });
});

describe('playerControls', () => {
  it('names the part that has a control, and a key that the master reserves', () => {
    const { controls, jump, left } = open();
    expect(controls.conflicts(jump.keyboard[0], 'KeyA')).toEqual([
      { kind: 'shared', action: 'run', slot: left.keyboard[0] },
    ]);
    expect(controls.conflicts(jump.keyboard[0], 'F2')).toMatchObject([
      { kind: 'reserved', action: 'shot' },
    ]);
    expect(controls.conflicts(jump.keyboard[0], 'KeyJ')).toEqual([]);
  });

  it('resets the bindings and options of one action, or of all', () => {
    const { controls, jump, left, storage } = open();
    controls.rebind(jump.keyboard[0], 'KeyJ');
    controls.rebind(left.keyboard[0], 'KeyQ');
    controls.setOptions('jump', { toggle: true });
    controls.setOptions('run', { sensitivity: 2 });
    controls.reset('jump');
    const kept = open(storage).controls.getSnapshot();
    expect(kept.map).toEqual({ ...map, run: [pad.axis('KeyQ', 'KeyD')] });
    expect([kept.options.jump?.toggle, kept.options.run]).toEqual([undefined, { sensitivity: 2 }]);
    controls.reset();
    const fresh = open(storage).controls.getSnapshot();
    expect([fresh.map, fresh.options]).toEqual([map, {}]);
  });

  it('replaces a save that cannot be read only when everything is reset', () => {
    const storage = memoryStorage();
    storage.setItem('marblepad-bindings-game', '{');
    const { controls, warnings } = open(storage);
    const savingAfter = (action) => (controls.reset(action), controls.getSnapshot().saving);
    expect([savingAfter('jump'), savingAfter(undefined), warnings.length]).toEqual([
      'failed',
      'saved',
      2,
    ]);
  });

  it('saves waiting options when the page goes, and nothing when none wait', () => {
    const tab = standInTab();
    const { controls, storage } = open();
    controls.flush();
    controls.setOptions('run', { sensitivity: 2 });
    expect([storage.writes, controls.getSnapshot().saving]).toEqual([0, 'pending']);
    tab.send('pagehide');
    expect([storage.writes, controls.getSnapshot().saving]).toEqual([1, 'saved']);
  });

  it("keeps a newer release's save when everything is reset, and says that it has not saved", () => {
    const storage = memoryStorage();
    const newer = '{"format":"marblepad-bindings","version":3,"profiles":[]}';
    storage.setItem('marblepad-bindings-game', newer);
    const { controls, jump } = open(storage);
    controls.rebind(jump.keyboard[0], 'KeyJ');
    controls.reset();
    expect(controls.getSnapshot()).toMatchObject({ map, saving: 'failed' });
    expect(storage.getItem('marblepad-bindings-game')).toBe(newer);
  });

  it('saves waiting options when the tab is hidden, since its clock stops', () => {
    const tab = standInTab();
    const { controls, storage } = open();
    controls.setOptions('jump', { toggle: true });
    tab.send('visibilitychange');
    expect(open(storage).controls.getSnapshot().options).toEqual({ jump: { toggle: true } });
  });

  it.each([true, false])('keeps what another tab saves while options wait (told: %s)', (isTold) => {
    const tab = standInTab();
    const { controls, storage, devices } = open();
    const other = open(storage).controls;
    controls.setOptions('run', { invertX: true });
    other.setOptions('run', { sensitivity: 2 });
    other.setOptions('jump', { toggle: true });
    other.flush();
    if (isTold) tab.send('storage', { key: 'marblepad-bindings-game' });
    devices.wait(300);
    expect(open(storage).controls.getSnapshot().options).toEqual({
      jump: { toggle: true },
      run: { invertX: true, sensitivity: 2 },
    });
  });

  it('keeps the waiting options of two screens on one controller', () => {
    const { controls, input, devices } = open();
    controls.setOptions('run', { invertX: true });
    pad.playerControls(input).setOptions('jump', { toggle: true });
    devices.wait(300);
    expect(controls.getSnapshot().options).toEqual({
      jump: { toggle: true },
      run: { invertX: true },
    });
  });

  describe.each([undefined, 2])('saves the waiting options of player %s', (player) => {
    it.each([
      ['the controller is disposed', (input) => input.dispose()],
      ['the state is removed', (input) => input.removeState('menu')],
    ])('when %s', (_, end) => {
      const more = { players: pad.localPlayers() };
      const menuOf = (input) => pad.playerControls(input, { state: 'menu', player });
      const { input, storage, devices } = open(undefined, more);
      const controls = menuOf(input);
      controls.rebind(controls.getSnapshot().rows[0].keyboard[0], 'KeyJ');
      controls.setOptions('accept', { toggle: true });
      devices.wait(100);
      end(input);
      devices.wait(300);
      expect(menuOf(open(storage, more).input).getSnapshot()).toMatchObject({
        map: { accept: ['KeyJ', 'Enter'] },
        options: { accept: { toggle: true } },
      });
    });
  });

  it('counts the mouse as the keyboard, and touch apart', () => {
    const { controls, devices } = open();
    devices.plugIn();
    const deviceAfter = (control) => (devices.tap(control), controls.getSnapshot().device.device);
    expect(['PadSouth', 'MouseLeft', 'TouchButton0'].map(deviceAfter)).toEqual([
      'pad0',
      'keyboard',
      'touch',
    ]);
    expect(controls.getSnapshot().prompt('jump')).toBeUndefined();
  });
});

describe("a controller's saved bindings", () => {
  it("follow another tab's, for everyone and for one player, until it is disposed", () => {
    const tab = standInTab();
    const more = { players: pad.localPlayers() };
    const { input, storage } = open(undefined, more);
    const other = open(storage, more).input;
    const tell = () => [...storage.texts.keys()].forEach((key) => tab.send('storage', { key }));
    const jumps = () => [input, input.player(2)].map(({ states }) => states.game.map.jump);
    other.setMap('game', { ...map, jump: ['KeyJ'] });
    other.player(2).setMap('game', { ...map, jump: ['KeyK'] });
    tell();
    expect(jumps()).toEqual([['KeyJ'], ['KeyK']]);
    expect([...storage.texts.keys()]).toEqual([
      'marblepad-bindings-game',
      'marblepad-bindings-game-player2',
    ]);
    input.dispose();
    storage.getItem = () => expect.unreachable();
    other.dispose();
    tell();
  });

  it('are read again when the page is shown again, if they have changed', () => {
    const tab = standInTab();
    const { input, storage } = open();
    input.setMap('game', { ...map, jump: ['KeyK'] });
    const raw = collect(input.raw$);
    tab.send('pageshow', { persisted: true });
    expect(raw).toEqual([]);
    open(storage).input.setMap('game', { ...map, jump: ['KeyJ'] });
    tab.send('pageshow', { persisted: true });
    expect(input.states.game.map.jump).toEqual(['KeyJ']);
  });

  it("refuse a state that would have the key of a player's save", () => {
    const { input } = open(undefined, { players: pad.localPlayers() });
    input.addState('shop-player1', { map });
    expect(() => input.addState('menu-player2', { map })).toThrow('their saves would mix');
    expect(() => input.addState('shop', { map })).toThrow('"shop-player1"');
  });

  it('are adopted by a named game only on request, and follow a renamed action', () => {
    const { input, storage } = open();
    input.setMap('game', { ...map, jump: ['KeyJ', 'PadSouth'] });
    const renamed = pad.inputMap({ hop: map.jump, run: map.run });
    const mapOf = (more, defaults?) => open(storage, more, defaults).input.states.game.map;
    expect(mapOf({ game: 'orbs' }).jump[0]).toBe('Space');
    expect(mapOf({ game: 'orbs', adopt: true }).jump[0]).toBe('KeyJ');
    expect(mapOf({ renamed: { jump: 'hop' } }, renamed).hop[0]).toBe('KeyJ');
    expect(open(storage, {}, renamed).warnings).toEqual([expect.stringContaining('jump')]);
  });
});

describe('at a shared keyboard', () => {
  const shared = pad.inputMap({ jump: ['Space', 'Enter', 'PadSouth'] });
  function couch() {
    const players = pad.localPlayers({ keyboardSeats: [['Space'], ['Enter']] });
    const { input, devices, heard } = rig({ players }, shared);
    devices.tap('Space').tap('Enter').join('pad0');
    return { input, devices, heard };
  }

  it('each player is shown their own keys, and who is seated', () => {
    const { input } = couch();
    const shown = [1, 2].map((player) => pad.playerControls(input, { player }).getSnapshot());
    const keysIn = ({ rows }) => rows[0].keyboard.flatMap(({ binding }) => binding ?? []);
    expect(shown.map(keysIn)).toEqual([['Space'], ['Enter']]);
    expect(shown[0]).toMatchObject({
      players: [1, 2, 3],
      pads: [{ device: 'pad0', id: 'Virtual pad' }],
    });
  });

  it("the other's key is a clash only for a player at the keyboard", () => {
    const { input } = couch();
    const clashes = (number, binding) =>
      input
        .player(number)
        .conflicts('game', 'jump', binding)
        .filter(({ kind, state }) => kind === 'player' && state === 'game');
    expect([
      clashes(1, 'Enter').length,
      clashes(1, 'PadEast'),
      clashes(3, 'Enter'),
      clashes(4, 'Enter'),
    ]).toEqual([1, [], [], []]);
  });

  it("a leaver's key stays with their share, and the other keeps theirs", () => {
    const { input, devices, heard } = couch();
    input.player(1).setMap('game', { jump: ['KeyJ'] });
    input.player(2).setMap('game', { jump: ['KeyK'] });
    devices.press('KeyJ').press('KeyK');
    heard();
    input.player(2).remove();
    devices.release('KeyJ').release('KeyK');
    expect(heard()).toEqual(['2:jump layer', '1:jump release']);
    expect(input.player(1).conflicts('game', 'jump', 'KeyK')).toEqual([{ kind: 'player' }]);
  });
});

it('switches off only the toggle that becomes a hold again', () => {
  const { input, devices, heard } = rig({}, pad.inputMap({ run: 'KeyR', duck: 'KeyC' }));
  const controls = pad.playerControls(input);
  const set = (action, toggle) => (controls.setOptions(action, { toggle }), controls.flush());
  set('run', true);
  set('duck', true);
  devices.tap('KeyR').tap('KeyC');
  heard();
  set('duck', false);
  expect([heard(), controls.getSnapshot().saving]).toEqual([['duck rebind'], 'none']);
});
