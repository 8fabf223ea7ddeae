import {
  axis,
  bind,
  chord,
  createController,
  inputMap,
  keyboard,
  localPlayers,
  pipeHost,
  priorityMerge,
  stick,
  threshold,
} from 'marblepad';
import { inspectController, inspectInput } from 'marblepad/inspector';
import { VirtualDevices } from 'marblepad/marbles';
import { BehaviorSubject, pipe } from 'rxjs';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { fire, mount, watchListeners } from '../support/dom.js';
import { answers, keep, panel, rows } from './panel.js';

const map = inputMap({
  jump: ['Space', 'KeyK'],
  crouch: 'KeyS',
  save: chord('Control', 'KeyS'),
  run: axis('KeyA', 'KeyD'),
  fire: 'PadRightTrigger',
  look: stick('PadRightStick', { deadzone: 0.25 }),
});
const menu = inputMap({ close: 'Escape' });

function inspectedPipe() {
  const devices = new VirtualDevices();
  const isOpen$ = new BehaviorSubject(false);
  const layers = {
    game: { priority: 0, map, through: pipe(bind(map), threshold()) },
    menu: { priority: 1, map: menu, active: isOpen$, through: pipe(bind(menu), threshold()) },
  };
  const action$ = devices.raw$.pipe(inspectInput({ layers }), priorityMerge(layers));
  const subscription = action$.subscribe(({ action }) => action === 'close' && isOpen$.next(false));
  keep(subscription);
  return { devices, openMenu: () => isOpen$.next(true), stop: () => subscription.unsubscribe() };
}

function inspectedController() {
  const devices = new VirtualDevices();
  const controller = createController(map, {
    states: { menu: { map: menu } },
    devices: () => devices.raw$,
  });
  controller.on('close', 'press', () => controller.leave('menu'));
  inspectController(controller);
  onTestFinished(() => controller.dispose());
  return {
    devices,
    controller,
    openMenu: () => controller.enter('menu'),
    stop: () => controller.dispose(),
  };
}

describe.each([
  ['a pipe', inspectedPipe],
  ['a controller', inspectedController],
])('the inspector of %s', (_, start) => {
  it.each([
    ['Space | pressed jump', (devices) => devices.tap('Space')],
    ['KeyQ | not bound to any action', (devices) => devices.tap('KeyQ')],
    ['KeyK | jump: already down', (devices) => devices.press('Space').press('KeyK')],
    ['Escape | close: the layer menu is not active', (devices) => devices.tap('Escape')],
    ['KeyS | pressed crouch\nsave: needs all of Ctrl + S', (devices) => devices.tap('KeyS')],
    [
      'KeyS | crouch: suppressed by the chord Ctrl + S\npressed save',
      (devices) => devices.press('ControlLeft').tap('KeyS'),
    ],
    [
      'KeyD | run: cancelled by the opposite direction',
      (devices) => devices.press('KeyA').press('KeyD'),
    ],
    [
      'PadRightTrigger | fire: 0.30 is under the threshold 0.5',
      (devices) => devices.set('PadRightTrigger', 0.3),
    ],
    [
      'PadRightTrigger | pressed fire',
      (devices) => devices.set('PadRightTrigger', 0.9).set('PadRightTrigger', 0.2),
    ],
    [
      'pad1.PadRightStick | look: within the dead zone, or not in its direction',
      (devices) => devices.tilt('PadRightStick', 0.2, 0, 'pad1'),
    ],
  ])('says %j', async (text, play) => {
    play(start().devices);
    await answers(text);
  });

  it('names the layer that claimed a key, and shows the stack', async () => {
    const { devices, openMenu } = start();
    openMenu();
    devices.tap('Space');
    await answers('Space | jump: claimed by the layer menu');
    expect(rows('layers')).toEqual(['menu | 1, claims all', 'game | 0, claims all']);
    devices.tap('Escape');
    await answers('Escape | pressed close');
    expect(rows('layers')[0]).toBe('menu | 1, inactive');
  });

  it('draws lanes, and a stick with its dead zone', async () => {
    start().devices.press('Space').tilt('PadRightStick', 0, 1);
    await expect.poll(() => rows('actions')).toEqual(['jump | ', 'look | ']);
    expect(rows('controls')).toEqual(['Space | ', 'PadRightStick | ']);
    expect(panel().querySelector('.sticks output').value).toBe('1.00 / 0.25');
    const lane = panel().querySelector('.controls canvas').getContext('2d');
    const opacityAt = (x) => lane.getImageData(x, 14, 1, 1).data[3];
    expect([opacityAt(5), opacityAt(396) + opacityAt(398) > 0]).toEqual([0, true]);
  });

  it('leaves nothing behind', () => {
    const leftOver = watchListeners();
    start().stop();
    expect([panel(), leftOver()]).toEqual([undefined, []]);
  });
});

describe('the inspector', () => {
  it('tells typing from a key that reached the game, and keeps a password to itself', async () => {
    const [field, secret] = mount('<input><input type="password">');
    keep(keyboard().pipe(inspectInput({ map })).subscribe());
    fire('keydown', { code: 'Space' }, field);
    await answers('Space | typed into a field');
    fire('keydown', { code: 'KeyP' }, secret);
    await answers('A key | typed into a field');
    fire('keydown', { code: 'Space' });
    // The check for missed keys is a timer of 0 ms, and must have had its turn.
    await new Promise((resolve) => setTimeout(resolve));
    await answers('Space | pressed jump');
  });

  it('says when the controller is paused', async () => {
    const { devices, controller } = inspectedController();
    controller.pause();
    devices.tap('Space');
    await answers('Space | jump: the controller is paused');
  });

  it('explains a key that the tape leaves out', async () => {
    const { devices, controller } = inspectedController();
    controller.record();
    controller.addState('chat', { map: {} }).enter('chat');
    devices.tap('Space');
    await answers('Space | jump: claimed by the layer chat');
  });

  it('shows a name as text', async () => {
    const name = '<img src=x>';
    const devices = new VirtualDevices();
    const [container] = mount('<div></div>');
    const layers = { [name]: { priority: 0, map: inputMap({ [name]: 'Space' }) } };
    keep(devices.raw$.pipe(inspectInput({ layers, container })).subscribe());
    devices.press('Space');
    await answers(`Space | pressed ${name}`);
    expect([container.children.length, panel().querySelector('img')]).toEqual([1, null]);
  });

  it('copies a test at a click, and shows it where there is no clipboard', async () => {
    const write = vi.spyOn(navigator.clipboard, 'writeText').mockResolvedValueOnce();
    onTestFinished(() => write.mockRestore());
    inspectedPipe().devices.tap('Space');
    panel().querySelector('button').click();
    const [[text]] = write.mock.calls;
    expect(text).toMatch(/Space .*p.*r[^]*jump .*p.*r/);
    write.mockRejectedValueOnce(new Error('Denied'));
    panel().querySelector('button').click();
    await expect.poll(() => panel().querySelector('textarea')?.value).toBe(text);
  });

  it.each([
    [() => inspectInput({}), 'must be given a map or layers, but is neither'],
    [() => inspectInput({ map, seconds: 0 }), 'inspectInput: seconds must be from 1 to 60'],
    [() => inspectController(keyboard()), 'the first argument must be a controller'],
  ])('refuses nonsense: %#', (call, message) => expect(call).toThrow(message));
});

it.each(['pause', 'reset'])(
  'knows what a %s cancelled, and copies a test that does',
  async (call) => {
    const write = vi.spyOn(navigator.clipboard, 'writeText').mockResolvedValueOnce();
    onTestFinished(() => write.mockRestore());
    const { devices, controller } = inspectedController();
    devices.press('Space');
    controller[call]();
    controller.resume();
    devices.press('KeyK');
    await answers('KeyK | pressed jump');
    panel().querySelector('button').click();
    expect(write.mock.calls[0][0]).toMatch(/jump .*p.*L.*p/);
  },
);

it('says whose a press was, and what became of one without a seat', async () => {
  const devices = new VirtualDevices();
  const controller = createController(map, {
    players: localPlayers({ join: ['KeyJ', 'PadStart'] }),
    devices: () => devices.raw$,
  });
  onTestFinished(() => controller.dispose());
  inspectController(controller);
  devices.tap('Space');
  await answers('Space | jump: the keyboard and mouse have no seat, and KeyJ joins');
  devices.join('pad0').tap('KeyJ');
  await answers('KeyJ | joined as player 2');
  devices.tap('Space');
  await answers('Space | player 2: pressed jump');
  expect(rows('actions')).toEqual(['2:jump | ']);
});

it("explains a pipeHost's presses by player, and as things stood before the press opened a menu", async () => {
  const devices = new VirtualDevices();
  const host = pipeHost(map, {
    clock: devices.clock,
    master: menu,
    players: {},
    devices: () => devices.raw$,
  });
  onTestFinished(() => host.dispose());
  host.raw$.subscribe(({ control }) => control === 'Escape' && host.block().subscribe());
  host.setSeats([{ player: 2, device: 'keyboard', share: 0, isLost: false }]);
  inspectController(host);
  devices.tap('Space');
  await answers('Space | player 2: pressed jump');
  expect(rows('actions')).toEqual(['2:jump | ']);
  devices.press('Escape');
  await answers('Escape | player 2: pressed close');
});
