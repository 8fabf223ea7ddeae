// @kmamal/sdl's own JavaScript, over a stand-in for its native half, which its install downloads.
import { fromSdl, sdlEvents } from 'marblepad';
import { createRequire } from 'node:module';
import { resolve } from 'node:path';
import { expect, it } from 'vitest';

const require = createRequire(resolve('test/packages/package.json'));
const queue = [];
const none = () => [];
const native = {
  global_initialize: () => ({}),
  global_cleanup() {},
  enums_get: () => ({}),
  keyboard_getScancode: () => 0,
  video_getDisplays: none,
  touch_getDevices: none,
  audio_getDevices: none,
  joystick_getDevices: none,
  window_create: () => ({ id: 1 }),
  window_destroy() {},
  controller_open: () => ({ axes: {}, buttons: {} }),
  controller_close() {},
  events_poll: (handle) => queue.splice(0).forEach(handle),
};
const nativePath = require.resolve('@kmamal/sdl').replace(/index\.js$/, 'bindings.js');
require.cache[nativePath] = { exports: native, loaded: true };
const sdl = require('@kmamal/sdl');

it('plays the keys, the mouse and the pads of @kmamal/sdl, a pad that comes back, and one that is swapped', async () => {
  const [window, seen] = [sdl.video.createWindow(), []];
  const subscription = sdlEvents(window, sdl.controller)
    .pipe(fromSdl())
    .subscribe(({ device, control, value, cancelled }) =>
      seen.push(`${device} ${control} ${cancelled ?? value}`),
    );
  const send = (...events) => {
    queue.push(...events);
    // Reading the devices makes the package poll.
    void sdl.controller.devices;
    return seen.splice(0);
  };
  const pads = (type, joystickId, ...all) => ({
    family: 'joystickDevice',
    type,
    joystickId,
    devices: all.map(([id, controllerName], _index) => ({
      _index,
      id,
      controllerName,
      isController: true,
    })),
  });
  const ofPad = (controllerId, type, fields) => ({
    family: 'controller',
    controllerId,
    type,
    ...fields,
  });
  const [ps5, pro] = [
    [7, 'PS5 Controller'],
    [8, 'Nintendo Switch Pro Controller'],
  ];

  expect(
    send(
      { family: 'keyboard', type: 'keyDown', windowId: 1, scancode: 26, key: 'w' },
      { family: 'mouse', type: 'mouseButtonDown', windowId: 1, button: 3 },
      { family: 'window', type: 'blur', windowId: 1 },
    ).sort(),
  ).toEqual([
    'keyboard KeyW 1',
    'keyboard KeyW blur',
    'mouse MouseRight 1',
    'mouse MouseRight blur',
  ]);
  expect(send(pads('deviceAdd', 8, ps5, pro))).toEqual([
    'pad0 PadConnected 1',
    'pad1 PadConnected 1',
  ]);
  expect(
    send(
      ofPad(7, 'buttonDown', { button: 'a' }),
      ofPad(8, 'buttonDown', { button: 'a' }),
      ofPad(8, 'axisMotion', { axis: 'leftTrigger', value: 1 }),
    ),
  ).toEqual(['pad0 PadSouth 1', 'pad1 PadEast 1', 'pad1 PadLeftTrigger 1']);
  expect(send(pads('deviceRemove', 7, pro))).toEqual([
    'pad0 PadSouth unplug',
    'pad0 PadConnected 0',
  ]);
  expect(
    send(pads('deviceAdd', 9, pro, [9, ps5[1]]), ofPad(9, 'buttonDown', { button: 'y' })),
  ).toEqual(['pad0 PadConnected 1', 'pad0 PadNorth 1']);
  // Both events of a swap within one poll list the new pad, in the old one's place.
  const swapped = [pro, [10, 'Xbox Controller']];
  send(pads('deviceRemove', 9, ...swapped), pads('deviceAdd', 10, ...swapped));
  await Promise.resolve();
  expect(send(ofPad(10, 'buttonDown', { button: 'a' }))).toEqual([
    'pad0 PadConnected 1',
    'pad0 PadSouth 1',
  ]);
  subscription.unsubscribe();
  window.destroy();
});
