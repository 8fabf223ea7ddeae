import {
  assignPlayers,
  bind,
  chord,
  createController,
  inputMap,
  keyboard,
  localPlayers,
  ofPlayer,
  perPlayer,
  pipeHost,
  threshold,
  ticks,
} from 'marblepad';
import { inspectController, inspectInput } from 'marblepad/inspector';
import { VirtualDevices } from 'marblepad/marbles';
import { pipe } from 'rxjs';
import { describe, expect, it, onTestFinished } from 'vitest';
import { fire } from '../support/dom.js';
import { answers, keep, rows } from './panel.js';

const map = inputMap({ jump: ['KeyW', 'ArrowUp', 'PadSouth'], fire: 'MouseLeft' });
const master = inputMap({ quit: 'Escape' });
const COUCH = {
  join: ['KeyS', 'ArrowDown', 'PadStart'],
  keyboardSeats: [
    ['KeyW', 'KeyS'],
    ['ArrowUp', 'ArrowDown'],
  ],
};

function controllerOf(bindings, options = {}) {
  const devices = new VirtualDevices();
  const host = createController(bindings, {
    clock: devices.clock,
    devices: () => devices.raw$,
    ...options,
  });
  onTestFinished(() => host.dispose());
  return { devices, host };
}

function inspected(game) {
  inspectController(game.host);
  return game;
}

const couchController = (players = COUCH) =>
  inspected(controllerOf(map, { master, players: localPlayers(players) }));

function recordingController(players) {
  const game = couchController(players);
  game.host.record();
  return game;
}

function couchPipe(players = COUCH) {
  const devices = new VirtualDevices();
  const { clock } = devices;
  const host = pipeHost(map, { clock, master, players, devices: () => devices.raw$ });
  onTestFinished(() => host.dispose());
  const state$ = host.raw$.pipe(
    assignPlayers({ ...players, scheduler: clock }),
    perPlayer((player) => pipe(bind(host.mapOf({ player })), threshold()), ticks(60, clock)),
  );
  keep(state$.subscribe(({ seats }) => host.setSeats(seats)));
  return inspected({ devices, host });
}

describe.each([
  ['a controller', couchController],
  ['a controller that is recording', recordingController],
  ['a pipeHost', couchPipe],
])('with players on %s, the inspector', (_, start) => {
  it("tells apart an unbound key, an empty seat's key, an unseated pad and Escape", async () => {
    const { devices } = start();
    devices.tap('KeyS').wait(100).tap('KeyQ').tap('ArrowUp').tap('PadSouth').tap('Escape');
    await expect
      .poll(() => rows('answers'))
      .toEqual([
        'Escape | pressed quit',
        'PadSouth | jump: pad0 has no seat, and PadStart joins',
        'ArrowUp | jump: belongs to an empty seat, and ArrowDown joins',
        'KeyQ | not bound to any action',
        'KeyS | joined as player 1',
      ]);
  });

  it('does not call a press that joins a jump, though a stick was tilted', async () => {
    start({}).devices.plugIn().tilt('PadLeftStick', 0.3, 0).tap('PadSouth').wait(100);
    await answers('PadSouth | joined as player 1');
  });

  it('does not call a key that joins a jump, though the mouse has moved', async () => {
    start({}).devices.pointAt(0.5, 0.5).tap('KeyW').wait(100);
    await answers('KeyW | joined as player 1');
  });

  it('says that the table is full when one too many presses to join', async () => {
    const { devices } = start({ ...COUCH, maxPlayers: 1 });
    devices.tap('KeyS').wait(100).tap('PadSouth');
    await answers('PadSouth | jump: pad0 has no seat, and the table is full (maxPlayers is 1)');
  });

  it('offers a lost seat to another pad, though the table is full', async () => {
    const { devices } = start({ ...COUCH, maxPlayers: 1 });
    devices.join('pad0').wait(100).unplug().wait(100).tap('PadSouth', 'pad1');
    await answers(
      'pad1.PadSouth | jump: pad1 has no seat, and PadStart takes the seat of a lost pad',
    );
    devices.tap('PadStart', 'pad1').wait(100);
    await answers('pad1.PadStart | joined as player 1');
  });

  it("says that a click is no player's on a split keyboard", async () => {
    start().devices.tap('KeyS').wait(100).tap('MouseLeft');
    await answers('MouseLeft | fire: belongs to no player, since keyboardSeats does not list it');
  });

  it("follows a player's own rebinding", async () => {
    const { devices, host } = start();
    devices.tap('KeyS').wait(100).join('pad0').wait(100);
    host.status(1).states.game.update({ map: { ...map, jump: ['KeyQ', 'PadNorth'] } });
    devices.tap('KeyQ');
    await answers('KeyQ | player 1: pressed jump');
    devices.tap('KeyW');
    await answers('KeyW | player 1: not bound to any action, since jump was rebound');
    devices.tap('PadNorth');
    await answers('PadNorth | player 2: bound for player 1, who does not get this press');
  });

  it('blames only the menu for a key that is pressed under it', async () => {
    const { devices, host } = start();
    devices.tap('KeyS').wait(100);
    keep(host.block().subscribe());
    devices.tap('KeyW');
    await answers('KeyW | player 1: a menu is keeping input from the game');
  });

  it("keeps showing the player's layers after Escape", async () => {
    start().devices.tap('KeyS').wait(100).tap('KeyW').tap('Escape');
    await answers('Escape | pressed quit');
    expect(rows('layers')).toContain('game | 0, claims all');
  });
});

describe("with a controller's players, the inspector", () => {
  it('says that joining is closed', async () => {
    const { devices, host } = couchController();
    host.setJoining(false);
    devices.tap('ArrowUp');
    await answers('ArrowUp | jump: belongs to an empty seat, and joining is closed');
  });

  it('says that no key joins while a player is choosing one', async () => {
    const { devices, host } = couchController();
    devices.tap('KeyS');
    keep(host.player(1).capture().subscribe());
    devices.tap('ArrowUp');
    await answers(
      'ArrowUp | jump: belongs to an empty seat, and no key joins while the input of player 1 is blocked',
    );
  });

  const DUPLICATE = 'ignored as a duplicate of pad0, until it makes a whole press of its own';

  it('names the pad that a duplicate repeats', async () => {
    const { devices } = couchController();
    devices.press('PadStart', 'pad0').press('PadStart', 'pad1');
    await answers(`pad1.PadStart | ${DUPLICATE}`);
  });

  it('takes back the joining of a duplicate that reported first', async () => {
    const { devices } = couchController();
    devices.join('pad0').wait(100).press('PadStart', 'pad1').press('PadStart', 'pad0');
    await expect.poll(() => rows('answers')).toContain(`pad1.PadStart | ${DUPLICATE}`);
  });
});

it("forgets what a pipeHost's player held when they left", async () => {
  const devices = new VirtualDevices();
  const host = pipeHost(map, { clock: devices.clock, players: {}, devices: () => devices.raw$ });
  onTestFinished(() => host.dispose());
  const seat = (device) => host.setSeats([{ player: 1, device, share: 0, isLost: false }]);
  inspectController(host);
  seat('pad0');
  devices.press('PadSouth');
  seat('keyboard');
  devices.tap('KeyW');
  await answers('KeyW | player 1: pressed jump');
});

describe('the inspector', () => {
  const solo = inputMap({ jump: ['Space', 'KeyK', 'PadSouth'], pause: 'KeyP' });

  it.each([false, true])('says that the pause key works in a pause (tape: %s)', async (isTaped) => {
    const { devices, host } = inspected(controllerOf(solo));
    if (isTaped) host.record();
    host.on('pause', 'press', () => (host.isPaused ? host.resume() : host.pause()));
    devices.tap('KeyP').tap('Space').tap('KeyQ').tap('KeyP');
    expect(host.isPaused).toBe(false);
    await expect
      .poll(() => rows('answers'))
      .toEqual([
        'KeyP | pressed pause',
        'KeyQ | not bound to any action',
        'Space | jump: the controller is paused',
      ]);
  });

  it('names the menu that keeps the pause key from a paused game', async () => {
    const { devices, host } = inspected(controllerOf(solo, { states: { menu: { map: {} } } }));
    host.pause();
    host.enter('menu');
    devices.tap('KeyP');
    await answers('KeyP | pause: the controller is paused, and the layer menu claims it');
  });

  it('does not call a key unbound while it is being captured', async () => {
    const { devices, host } = inspected(controllerOf(solo));
    keep(host.capture().subscribe());
    devices.wait(500).press('KeyQ');
    await answers('KeyQ | a binding is being captured');
  });

  it('does not guess what a key did that was down before it opened', async () => {
    const { devices, host } = controllerOf(solo, { states: { menu: { map: {} } } });
    host.enter('menu');
    devices.press('Space');
    host.leave('menu');
    inspectController(host);
    await answers('Space | was held before the inspector opened');
    devices.press('KeyK');
    await answers('KeyK | pressed jump');
    devices.press('PadSouth');
    await answers(
      'PadSouth | jump: unknown until Space is let go, which was down before the inspector opened',
    );
    devices.release('Space').release('PadSouth').press('PadSouth');
    await answers('PadSouth | jump: already down');
  });

  it("asks for the rest of a master's chord when its last key is pressed alone", async () => {
    const options = { master: { save: chord('Control', 'KeyS') } };
    inspected(controllerOf(solo, options)).devices.tap('KeyS');
    await answers('KeyS | save: needs all of Ctrl + S');
  });

  it('names the other pad that has held a button since a menu opened', async () => {
    const { devices, host } = inspected(
      controllerOf(solo, { states: { menu: { map: { confirm: 'PadSouth' } } } }),
    );
    devices.press('PadSouth', 'pad0');
    host.enter('menu');
    devices.press('PadSouth', 'pad1');
    await answers(
      'pad1.PadSouth | confirm: pad0 has held the same button since before the layer menu got it, so let go of that\njump: claimed by the layer menu',
    );
  });

  it("does not blame the focus alone for another player's key in a pipe", async () => {
    keep(keyboard().pipe(assignPlayers(COUCH), ofPlayer(1), inspectInput({ map })).subscribe());
    fire('keydown', { code: 'ArrowUp' });
    await expect
      .poll(() => rows('answers')[0])
      .toMatch(/^ArrowUp \| never reached inspectInput: an earlier stage, such as assignPlayers/);
  });
});
