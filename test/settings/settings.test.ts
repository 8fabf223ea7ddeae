import * as pad from 'marblepad';
import { fileStorage } from 'marblepad/node';
import { describe, expect, it } from 'vitest';
import { calibrationSample, changedBindings, defaultBindings } from '../support/samples.js';
import { scratchFolder } from '../support/scratch.js';

const { inputMap, loadBindings, orThrow, saveBindings } = pad;
const inScratch = scratchFolder();
const fileOf = (actions) => JSON.stringify({ format: 'marblepad-bindings', version: 1, actions });

describe('saved bindings', () => {
  const text = saveBindings(changedBindings, defaultBindings);

  it("hold the player's changes alone, in the current version", () => {
    const map = pad.clearBindings(defaultBindings, 'fire');
    expect(JSON.stringify(JSON.parse(saveBindings(map, defaultBindings)))).toBe(
      fileOf({ fire: [] }).replace('"version":1', '"version":2'),
    );
  });

  it('give new actions their defaults and warn of dropped ones, after a game update', () => {
    const updated = inputMap({ jump: 'KeyX', steer: [], dash: 'KeyZ' });
    expect(orThrow(loadBindings(text, updated))).toEqual({
      map: { jump: changedBindings.jump, steer: changedBindings.steer, dash: ['KeyZ'] },
      warnings: ['"move" is not an action of this game, so its bindings are left out.'],
    });
  });

  it.each([
    ['a byte order mark', `\ufeff${text}`],
    ['CRLF and blank lines', text.replaceAll('\n', '\r\n\r\n')],
    [
      'another letter case',
      text.replace(/"(Key.|Pad\w+|Shift|jump|halfAxis|last)"/g, (name) => name.toUpperCase()),
    ],
  ])('load with %s', (_, edited) => {
    expect(orThrow(loadBindings(edited, defaultBindings))).toEqual({
      map: changedBindings,
      warnings: [],
    });
  });

  it('keep a key that has no known name', () => {
    const map = pad.addBinding(defaultBindings, 'jump', 'ShowAllWindows');
    expect(orThrow(loadBindings(saveBindings(map, defaultBindings), defaultBindings)).map).toEqual(
      map,
    );
  });

  it.each([
    [
      fileOf({ jump: ['KeyJ', 'Spcae'] }),
      'jump[1]: "Spcae" is not a control. Did you mean "Space"?',
    ],
    [fileOf({ jump: '' }), 'jump[0]: the name of a control is missing.'],
    [fileOf({ jump: 'w' }), 'Did you mean "KeyW"?'],
    [
      fileOf({ jump: [{ type: 'chord', controls: ['ctrl', 'KeyS'] }] }),
      'jump[0].controls[0]: "ctrl" is not a control. Did you mean "Control"?',
    ],
    [
      fileOf({ move: [{ type: 'stick', control: 'PadLeftStick', deadzone: 1 }] }),
      'move[0]: stick: deadzone must be',
    ],
    [
      fileOf({ move: [{ type: 'stick', control: 'PadLeftStick', deadzon: 0 }] }),
      'Did you mean "deadzone"?',
    ],
    [fileOf({ jump: [7] }), 'jump[0]: expected a control or a binding, but found 7.'],
    [fileOf({ jump: [], JUMP: [] }), 'jump: the action is listed twice.'],
    [text.replace(/"version": \d/, '"version": 3'), 'Update marblepad'],
    [text.replace('"actions": {', '"actions": {,'), 'line 4: This is not JSON'],
    [' '.repeat(2 ** 20 + 1), 'the limit'],
  ])('say where and why they are refused: %#', (bad, message) => {
    expect(loadBindings(bad, defaultBindings).left.message).toContain(message);
  });
});

describe('a saved calibration', () => {
  const text = pad.saveCalibration(calibrationSample);

  it('loads as people edit it', () => {
    const edited = `\ufeff${text.replaceAll('\n', '\r\n').replace('054c', '054C').replace('PadLeftX', 'padleftx')}`;
    expect(orThrow(pad.loadCalibration(edited))).toEqual(calibrationSample);
  });

  it.each([
    ['0.1', '0.95', 'PadLeftX: min, centre and max must be in rising order.'],
    ['0.9', '9', 'pads["054c:09cc"].PadLeftX.max: expected a number from -1 to 1, but found 9.'],
    ['PadLeftX', 'PadSouth', 'PadSouth is not an axis or a trigger.'],
    ['calibration', 'bindings', 'format: expected "marblepad-calibration"'],
  ])('is refused with %s as %s', (from, to, message) => {
    expect(pad.loadCalibration(text.replace(from, to)).left.message).toContain(message);
  });
});

describe('a store', () => {
  it('starts empty, and keeps a calibration in a file', () => {
    const open = () => pad.calibrationStore({ storage: fileStorage(inScratch('new/folder')) });
    expect(orThrow(open().load())).toEqual({});
    orThrow(open().save(calibrationSample));
    expect(orThrow(open().load())).toEqual(calibrationSample);
  });

  it('reports an unreadable save, and never overwrites it unasked', () => {
    const storage = fileStorage(inScratch());
    const store = pad.bindingsStore(defaultBindings, { storage, key: 'keys' });
    storage.setItem('keys', '{ oops');
    expect(store.load().left.message).toMatch(/^keys: line 1: This is not JSON/);
    expect(store.save(changedBindings).left.message).toContain('Pass overwrite');
    expect(storage.getItem('keys')).toBe('{ oops');
    orThrow(store.save(changedBindings, { overwrite: true }));
    expect(orThrow(store.load()).map).toEqual(changedBindings);
  });

  it('does not replace a good save with one that it could not load', () => {
    const store = pad.calibrationStore({ storage: fileStorage(inScratch('good')) });
    orThrow(store.save(calibrationSample));
    const bad = { odd: { PadLeftX: { min: 1, centre: 0, max: 1 } } };
    expect(store.save(bad).left?.message).toContain('could not be loaded again');
    expect(orThrow(store.load())).toEqual(calibrationSample);
  });

  it('reports storage that refuses', () => {
    const storage = {
      getItem: () => null,
      setItem() {
        throw new Error('Over quota.');
      },
    };
    expect(pad.calibrationStore({ storage }).save({}).left).toMatchObject({ fault: 'storage' });
  });
});
