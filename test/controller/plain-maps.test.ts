import * as pad from 'marblepad';
import { runReplay } from 'marblepad/marbles';
import { of } from 'rxjs';
import { describe, expect, it } from 'vitest';
import { collect, key } from '../support/lanes.js';
import { brief, rig } from '../support/rig.js';

const plain = { jump: 'Space', run: pad.axis('KeyA', 'KeyD'), type: 'KeyT' };
const listed = pad.inputMap(plain);

describe('a map with bare bindings', () => {
  it('works in every place of a controller, and on its tape', () => {
    const options = {
      master: { shot: 'F2' },
      resume: [plain],
      states: { menu: { map: { accept: 'Enter' }, claims: [plain] } },
    };
    const { devices, input, heard } = rig(options, plain);
    const tape = input.record();
    devices.tap('Space').tap('KeyA').tap('F2');
    input.setMap('game', { ...plain, jump: 'KeyJ' });
    devices.tap('KeyJ');
    input.enter('menu');
    devices.tap('Enter').tap('KeyT');
    input.addState('car', { map: { horn: 'KeyH' } }).enter('car');
    devices.tap('KeyH').waitTicks();
    const live = heard();
    expect(live.filter((event) => event.endsWith('press'))).toEqual(
      ['jump', 'run', 'shot', 'jump', 'accept', 'horn'].map((action) => `${action} press`),
    );
    const { outputs } = runReplay(pad.orThrow(pad.encodeTape(tape.recording())), {
      input: pad.controllerPipeline(plain, options),
    });
    expect(outputs[0].event.events.map(brief)).toEqual(live);
    expect(input.states.menu.map).toEqual({ accept: ['Enter'] });
  });

  const claiming = (claim) =>
    pad.priorityMerge({
      top: { priority: 1, claims: [claim], through: pad.bind(listed) },
      low: { priority: 0, through: pad.bindControls() },
    });

  it.each([
    ['bind', (map) => pad.bind(map)],
    ['a stream for bind', (map) => pad.bind(of(map))],
    ['bindControls', (map) => pad.bindControls(map)],
    ['claims', claiming],
    ['a stream of claims', (map) => claiming(of(map))],
  ])('works in %s', (_, operator) => {
    const heard = collect(of(key('Space'), key('KeyA')).pipe(operator(plain)));
    expect(heard.filter(({ action }) => action in plain)).toEqual([
      { action: 'jump', value: 1 },
      { action: 'run', value: -1 },
    ]);
  });

  const slot = { action: 'jump', index: 0, column: 'keyboard', binding: 'Space', want: 'button' };
  it.each(
    Object.entries({
      rebind: (map) => pad.rebind(map, 'jump', 'Space', 'KeyT', { conflict: 'swap' }),
      addBinding: (map) => pad.addBinding(map, 'jump', 'KeyJ'),
      removeBinding: (map) => pad.removeBinding(map, 'jump', 'Space'),
      resetBindings: (map) => pad.resetBindings(pad.clearBindings(map, 'run'), 'run', map),
      actionsOf: (map) => pad.actionsOf(map, 'KeyA'),
      controlRows: (map) => pad.controlRows(map),
      slotConflicts: (map) => pad.slotConflicts(map, slot, 'KeyT'),
      rebindSlot: (map) => pad.rebindSlot(map, slot, 'KeyA', { conflict: 'swap', defaults: map }),
      findConflicts: (map) => pad.findConflicts({ game: { map } }, 'game', 'jump', 'KeyT'),
      browserShortcuts: (map) => pad.browserShortcuts({ ...map, duck: 'Control' }),
      applyOptions: (map) => pad.applyOptions(map, {}),
      saveBindings: (map) => pad.saveBindings({ ...map, jump: 'KeyJ' }, map),
      loadBindings: (map) =>
        pad.loadBindings(pad.saveBindings(pad.clearBindings(listed, 'run'), listed), map),
    }),
  )('works in %s', (_, use) => {
    expect(use(plain)).toEqual(use(listed));
  });
});

describe.each([
  ['inputMap', pad.inputMap],
  ['bind', pad.bind],
  ['activeDevice', (map) => pad.activeDevice(map, of())],
  ['createController', pad.createController],
  ['controllerPipeline', pad.controllerPipeline],
  ['master', (master) => pad.createController({}, { master })],
  ['states', (map) => pad.controllerPipeline({}, { states: { menu: { map } } })],
  ['setMap', (map) => pad.createController({}).setMap('game', map)],
  ['addState', (map) => pad.createController({}).addState('car', { map })],
])('%s throws at the call', (_, use) => {
  it('for nonsense as a binding', () => {
    const wrong = [
      32,
      undefined,
      null,
      '',
      ' ',
      pad.axis,
      [['Space']],
      { up: 'KeyW' },
      { type: 'axis' },
      { type: 'chord' },
    ];
    for (const jump of wrong)
      expect(() => use({ jump })).toThrow('each binding of "jump" must be a control');
  });

  it('for an option that a tape could not hold, and not for one in a class of the game', () => {
    const gas = { type: 'analog', control: 'PadRightTrigger' };
    class Scaled {
      get scale() {
        return 2;
      }
    }
    class Vector {
      x = 1;
      y = 2;
    }
    const useGas = (binding) => () => use({ gas: binding });
    expect(useGas({ ...gas, outerZone: NaN })).toThrow(
      '"gas": outerZone must be finite, but is NaN',
    );
    expect(useGas({ ...gas, scale: { x: 1, y: Infinity } })).toThrow(
      '"gas": scale: y must be finite',
    );
    expect(useGas(Object.assign(new Scaled(), gas))).toThrow('scale must be its own field');
    expect(useGas({ ...gas, scale: new Vector() })).not.toThrow();
  });

  it('for nonsense as a map', () => {
    for (const map of [null, 'Space', ['Space'], new Map(), pad.axis('KeyA', 'KeyD')])
      expect(() => use(map)).toThrow('the map must be an object');
  });
});

it('refuses nonsense in claims at the call', () => {
  const claims = [{ jump: 32 }];
  expect(() =>
    pad.priorityMerge({ top: { priority: 1, claims, through: (raw$) => raw$ } }),
  ).toThrow('top.claims: each binding of "jump"');
  expect(() => pad.createController({}, { states: { top: { map: {}, claims } } })).toThrow(
    'top.claims: each binding of "jump"',
  );
});
