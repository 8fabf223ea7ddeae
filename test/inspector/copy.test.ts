import * as marblepad from 'marblepad';
import { inspectController, inspectInput } from 'marblepad/inspector';
import { marbleTest, VirtualDevices } from 'marblepad/marbles';
import { BehaviorSubject, pipe } from 'rxjs';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { keep, panel } from './panel.js';

const { createController, inputMap, localPlayers, pipeHost, priorityMerge } = marblepad;
const map = inputMap({
  jump: ['Space', 'PadSouth'],
  look: 'MouseMove',
  walk: marblepad.stick('PadLeftStick'),
});
const menu = inputMap({ down: 'ArrowDown', close: 'Escape' });

/** Clicks the button. Undefined if nothing went to the clipboard. */
function copy() {
  const write = vi.spyOn(navigator.clipboard, 'writeText').mockResolvedValue();
  panel().querySelector('button').click();
  const text = write.mock.calls[0]?.[0];
  write.mockRestore();
  return text;
}

function run(text) {
  const scope = { ...marblepad, marbleTest, pipe, it: (_, body) => body() };
  new Function(...Object.keys(scope), text.replace(/^import .*/gm, ''))(...Object.values(scope));
}

/** The copied test passes, and fails if any of these controls is no longer bound. */
function expectTestOf(...controls) {
  const text = copy();
  run(text);
  for (const control of controls) {
    const rebound = text.replace(/inputMap\(.*/g, (code) =>
      code.replaceAll(`"${control}"`, '"F9"'),
    );
    expect(() => run(rebound), control).toThrow('The first difference');
  }
  return text;
}

function start(options = {}, bindings = map) {
  const devices = new VirtualDevices();
  const controller = createController(bindings, {
    clock: devices.clock,
    devices: () => devices.raw$,
    states: { menu: { map: menu } },
    ...options,
  });
  onTestFinished(() => controller.dispose());
  inspectController(controller);
  return { devices, controller };
}

const jump = (devices) => devices.press('Space').wait(100).release('Space').wait(100);

function repeat(count, step) {
  for (let index = 0; index < count; index++) step(index);
}

describe('a copied test holds the jump after the player', () => {
  it.each([
    ['waits', ({ devices }) => devices.wait(60_000)],
    ['pauses and waits', ({ controller, devices }) => (controller.pause(), devices.wait(9000))],
    ['rebinds it', ({ controller }) => controller.setMap('game', { ...map, jump: 'KeyJ' })],
    ['gets a new state', ({ controller }) => controller.addState('shop', { map: menu })],
    ['loses a state', ({ controller }) => controller.removeState('menu')],
    [
      'chooses a new key for it',
      ({ controller, devices }) => {
        controller.capture().subscribe(() => controller.setMap('game', { ...map, jump: 'KeyJ' }));
        devices.wait(6000).tap('KeyJ').wait(500);
      },
    ],
    [
      'types under a menu that blocks input',
      ({ controller, devices }) => {
        keep(controller.block().subscribe());
        repeat(40, () => devices.tap('Space').wait(200));
      },
    ],
    [
      'browses a menu',
      ({ controller, devices }) => {
        controller.enter('menu');
        repeat(40, () => devices.tap('ArrowDown').wait(200));
      },
    ],
    [
      'moves the mouse, which the game binds, to the button',
      ({ devices }) => repeat(2500, (index) => devices.moveMouse(index + 1, 1).wait(4)),
    ],
  ])('%s', (_, then) => {
    const game = start();
    jump(game.devices);
    then(game);
    expectTestOf('Space');
  });

  it("waits beside a drifting stick, and presses the game's own Escape", () => {
    const { devices, controller } = start({}, { ...map, open: 'Escape' });
    controller.on('open', 'press', () => controller.enter('menu'));
    jump(devices);
    repeat(2500, (index) => devices.tilt('PadLeftStick', 0.01 + index / 1e5, 0).wait(240));
    devices.tap('Escape');
    expectTestOf('Space', 'Escape');
  });

  it("presses Escape, which is no player's", () => {
    const players = localPlayers({ keyboardSeats: [['Space'], ['Enter']] });
    const { devices, controller } = start({ players, master: { pause: 'Escape' } });
    controller.on('pause', 'press', () => controller.pause());
    jump(devices.tap('Space')).tap('Escape');
    expectTestOf('Space', 'Escape');
  });

  it('opens a menu of a pipe, and rebinds there', () => {
    const devices = new VirtualDevices();
    const [map$, isOpen$] = [new BehaviorSubject(map), new BehaviorSubject(false)];
    const layers = {
      play: { priority: 0, map: map$ },
      menu: { priority: 1, map: menu, active: isOpen$ },
    };
    keep(devices.raw$.pipe(inspectInput({ layers }), priorityMerge(layers)).subscribe());
    jump(devices);
    isOpen$.next(true);
    map$.next(inputMap({ jump: 'KeyJ' }));
    devices.tap('ArrowDown');
    expectTestOf('Space', 'ArrowDown');
  });

  it('opens the menu of a pipeHost, and waits', () => {
    const devices = new VirtualDevices();
    const host = pipeHost(map, { clock: devices.clock, devices: () => devices.raw$ });
    onTestFinished(() => host.dispose());
    inspectController(host);
    jump(devices);
    keep(host.block().subscribe());
    devices.wait(9000);
    expectTestOf('Space');
  });
});

describe('a copied test', () => {
  it('holds the play of each player, with their own bindings', () => {
    const { devices, controller } = start({ players: localPlayers() });
    devices.tap('Space').join('pad0');
    controller.player(2).setMap('game', { ...map, jump: 'PadNorth' });
    jump(devices).tap('PadNorth');
    expect(expectTestOf('Space', 'PadNorth')).toMatch(/player 1[^]*player 2/);
  });

  it('does not close a new menu with the key that opened it', () => {
    const { devices, controller } = start({ states: {} }, { ...map, open: 'Escape' });
    controller.on('open', 'press', () => controller.addState('shop', { map: menu }).enter('shop'));
    jump(devices).press('Escape').tap('ArrowDown');
    expect(expectTestOf('Space', 'ArrowDown')).not.toMatch(/^ +close /m);
  });

  it.each([
    ['pressed nothing', () => undefined],
    ['pressed only an unbound key', ({ devices }) => devices.tap('KeyQ')],
    ['pressed only in a pause', ({ controller, devices }) => (controller.pause(), jump(devices))],
  ])('is refused if the player has %s', async (_, play) => {
    play(start());
    expect(copy()).toBeUndefined();
    await expect
      .poll(() => panel().querySelector('[role=status]').textContent)
      .toMatch('Not copied: there is nothing to test');
  });
});
