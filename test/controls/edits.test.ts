// What an edit of the controls does besides, and which edits are refused.
import * as pad from 'marblepad';
import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { memoryStorage, storeIn } from '../support/memory-storage.js';
import { rig } from '../support/rig.js';

const map = pad.inputMap({
  move: [
    pad.vector({ up: 'KeyW', down: 'KeyS', left: 'KeyA', right: 'KeyD' }),
    pad.stick('PadLeftStick'),
  ],
  look: pad.stick('PadRightStick', { scale: 3 }),
  brake: ['ShiftLeft', 'PadLeftTrigger'],
  secret: 'KeyX',
  pause: ['KeyP', 'PadSelect'],
});
const presets = {
  Southpaw: { move: pad.stick('PadRightStick'), look: pad.stick('PadLeftStick', { scale: 3 }) },
};
const SWITCH = 'Pro Controller (STANDARD GAMEPAD Vendor: 057e Product: 2009)';
const DUALSENSE = 'DualSense Wireless Controller (STANDARD GAMEPAD Vendor: 054c Product: 0ce6)';

function open(options = {}, storage = memoryStorage()) {
  const states = {
    map: { map: { zoom: 'KeyZ' }, claims: [] },
    chat: { map: {}, claims: ['keyboard'] },
  };
  const made = rig({ store: storeIn(storage), states, onWarning() {} }, map);
  const controls = pad.playerControls(made.input, { presets, ...options });
  const slot = (action, part?, column = 'keyboard') =>
    controls.getSnapshot().rows.find((row) => row.action === action && row.part === part)[
      column
    ][0];
  const preview = (slot, binding?, conflict?) =>
    controls.preview({ type: 'rebind', slot, binding, conflict });
  return { ...made, storage, controls, slot, preview };
}
const keys = (action, part?) => ({ action, ...(part && { part }), column: 'keyboard' });

describe('the preview of an edit', () => {
  it('has nothing to say of a free key, and changes nothing', () => {
    const { preview, slot, storage } = open();
    expect([preview(slot('brake'), 'KeyJ'), storage.writes]).toEqual([
      { effects: [], refusal: undefined },
      0,
    ]);
  });

  it('says what a swap, a replacement and a shared key do to the other action', () => {
    const { preview, slot } = open();
    const effectsOf = (conflict) => preview(slot('brake'), 'KeyX', conflict).effects;
    expect(['swap', 'replace', 'allow'].map(effectsOf)).toEqual([
      [{ kind: 'taken', ...keys('secret'), lost: 'KeyX', gained: 'ShiftLeft' }],
      [
        { kind: 'taken', ...keys('secret'), lost: 'KeyX' },
        { kind: 'unbound', ...keys('secret') },
      ],
      [{ kind: 'shared', binding: 'KeyX', rows: [keys('brake'), keys('secret')] }],
    ]);
  });

  it('says that a reset after a swap makes a clash, and can take the key back', () => {
    const { controls, slot } = open();
    controls.rebind(slot('brake'), 'KeyW', { conflict: 'swap' });
    const reset = { type: 'reset', action: 'brake', column: 'keyboard' };
    expect(controls.preview(reset).effects).toEqual([
      { kind: 'shared', binding: 'ShiftLeft', rows: [keys('brake'), keys('move', 'up')] },
    ]);
    expect(controls.preview({ ...reset, conflict: 'replace' }).effects).toEqual([
      { kind: 'taken', ...keys('move', 'up'), lost: 'ShiftLeft' },
      { kind: 'unbound', ...keys('move', 'up') },
    ]);
  });

  it('names a shortcut that two keys make together, and refuses one that is bound whole', () => {
    const { preview, slot } = open();
    const shortcut = { kind: 'shortcut', binding: pad.chord('Control', 'KeyW') };
    expect(preview(slot('brake'), 'ControlLeft').effects).toEqual([shortcut]);
    expect(preview(slot('brake'), shortcut.binding).refusal).toMatchObject(shortcut);
  });

  it('names the higher state that takes a key, and the lower one that loses it', () => {
    const { preview, slot, input } = open();
    expect(preview(slot('brake'), 'KeyZ').effects).toEqual([
      { kind: 'hidden', binding: 'KeyZ', action: 'zoom' },
    ]);
    const above = pad.playerControls(input, { state: 'map' });
    const edit = { type: 'rebind', slot: above.getSnapshot().rows[0].keyboard[0], binding: 'KeyX' };
    expect(above.preview(edit).effects).toEqual([
      { kind: 'hides', binding: 'KeyX', action: 'secret' },
    ]);
  });
});

describe('an edit is refused', () => {
  it('if it takes the last way to pause on a device, however it does that', () => {
    const { controls, slot, storage } = open();
    const results = [
      controls.rebind(slot('pause'), undefined),
      controls.rebind(slot('pause', undefined, 'pad'), undefined),
      controls.rebind(slot('brake'), 'KeyP', { conflict: 'replace' }),
    ];
    expect(results.map(({ left }) => left.message)).toEqual([
      '"pause" must keep a binding on the keyboard.',
      '"pause" must keep a binding on a pad.',
      '"pause" must keep a binding on the keyboard.',
    ]);
    expect(storage.writes).toBe(0);
    expect(controls.rebind(slot('brake'), 'KeyP', { conflict: 'swap' })._tag).toBe('Right');
  });

  it('if a required action would lose a direction, until another key has it', () => {
    const { controls, slot, preview } = open({ required: ['move'] });
    expect(preview(slot('move', 'up')).refusal).toMatchObject({
      kind: 'required',
      ...keys('move', 'up'),
    });
    controls.rebind(controls.getSnapshot().rows[1].keyboard[1], 'KeyI');
    expect(preview(slot('move', 'up')).refusal).toBeUndefined();
  });

  it("if the key is the master's, where it would be dead", () => {
    const { controls, slot } = open();
    expect(controls.rebind(slot('brake'), 'F2').left.message).toBe('F2 is kept for "shot".');
  });

  it.each([
    [{ required: ['brak'] }, 'The map has no action "brak". Did you mean "brake"?'],
    [{ presets: { Odd: { jump: 'Space' } } }, 'The map has no action "jump".'],
  ])('at the call for a mistake: %j', (options, message) =>
    expect(() => open(options)).toThrow(message),
  );
});

describe('a preset', () => {
  it('says which controls it drops with nothing in their place', () => {
    const { controls } = open({ presets: { Lean: { brake: 'KeyB' } } });
    controls.rebind(
      controls.getSnapshot().rows.find(({ action }) => action === 'brake').keyboard[1],
      'KeyJ',
    );
    expect(controls.preview({ type: 'preset', name: 'Lean', column: 'keyboard' }).effects).toEqual([
      { kind: 'taken', ...keys('brake'), lost: 'KeyJ' },
    ]);
  });

  it('changes one kind of device, is saved, and is in use until the player changes that device', () => {
    const first = open();
    first.controls.rebind(first.slot('brake'), 'KeyJ');
    first.controls.edit({ type: 'preset', name: 'Southpaw', column: 'pad' });
    const { controls, devices, heard, slot } = open({}, first.storage);
    devices.tilt('PadRightStick', 1, 0).press('KeyJ');
    expect(heard()).toEqual(['move press', 'brake press']);
    expect(controls.getSnapshot().presets).toEqual([
      { name: 'Southpaw', column: 'pad', isInUse: true },
    ]);
    controls.rebind(slot('brake', undefined, 'pad'), 'PadEast');
    expect(controls.getSnapshot().presets[0].isInUse).toBe(false);
    controls.edit({ type: 'reset', column: 'pad' });
    expect(controls.getSnapshot().map).toEqual({ ...map, brake: ['KeyJ', 'PadLeftTrigger'] });
  });
});

describe('preferences', () => {
  const styleOf = ({ controls }) => {
    const { pad, promptOf } = controls.getSnapshot();
    return [pad.confirm, promptOf('PadSouth').icon];
  };

  it("confirm with A on Nintendo's pads, and are saved for each model", () => {
    const first = open();
    first.devices.plugIn('pad0', SWITCH);
    expect(styleOf(first)).toEqual(['PadEast', 'nintendo-south']);
    first.controls.setPreferences({ icons: 'xbox' });
    const game = open({}, first.storage);
    game.devices.plugIn('pad0', SWITCH).plugIn('pad1', DUALSENSE);
    expect(styleOf(game)).toEqual(['PadEast', 'xbox-south']);
    game.devices.tap('PadNorth', 'pad1');
    game.controls.setPreferences({ confirm: 'PadEast' });
    expect(styleOf(game)).toEqual(['PadEast', 'playstation-south']);
    game.devices.tap('PadNorth', 'pad0');
    game.controls.setPreferences({ icons: undefined });
    expect(styleOf(game)).toEqual(['PadEast', 'nintendo-south']);
  });

  it('pin the prompts while a gyro moves the mouse', () => {
    const { controls, devices } = open();
    devices.plugIn('pad0', DUALSENSE);
    controls.setPreferences({ prompts: 'pad' });
    devices.moveMouse(40, 0);
    expect(controls.getSnapshot().prompt('brake').label).toBe('L2');
  });

  it("of two tabs are both kept, beside the master's bindings", () => {
    const storage = memoryStorage();
    const [one, two] = [open({}, storage), open({}, storage)];
    one.controls.setPreferences({ prompts: 'pad' });
    two.controls.setPreferences({ icons: 'nintendo' });
    one.input.setMap('master', { pause: 'PadStart', shot: 'F3' });
    expect(open({}, storage).controls.getSnapshot().preferences).toEqual({
      prompts: 'pad',
      icons: 'nintendo',
    });
  });

  it('open from their frozen sample', () => {
    const storage = memoryStorage();
    storage.setItem(
      'marblepad-bindings-master',
      readFileSync('test/fixtures/formats/preferences-v2.json', 'utf8'),
    );
    const { controls, devices } = open({}, storage);
    devices.plugIn('pad0', DUALSENSE);
    expect(controls.getSnapshot().preferences).toEqual({
      prompts: 'pad',
      icons: 'xbox',
      confirm: 'PadEast',
    });
  });

  it('refuse a mistake at the call', () =>
    expect(() => open().controls.setPreferences({ icons: 'sega' })).toThrow(
      'setPreferences: icons must be one of xbox',
    ));
});

it.each([
  ['game', '{', 'damaged', undefined],
  ['master', '{', 'damaged', undefined],
  ['game', '{"format":"marblepad-bindings","version":3}', 'too-new', 'too-new'],
])(
  'says that the save of %s, %s, is %s, and replaces only a damaged one',
  (state, text, before, after) => {
    const storage = memoryStorage();
    storage.setItem(`marblepad-bindings-${state}`, text);
    const { controls } = open({}, storage);
    expect(controls.getSnapshot().unreadable).toBe(before);
    controls.replaceUnreadable();
    expect(
      [controls, open({}, storage).controls].map((each) => each.getSnapshot().unreadable),
    ).toEqual([after, after]);
  },
);
