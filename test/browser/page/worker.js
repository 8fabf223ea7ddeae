import { createController, forwardedInput, inputMap } from 'marblepad';

const controller = createController(
  inputMap({ jump: ['Space', 'PadSouth', 'Touch0'], open: 'KeyM' }),
  {
    states: { menu: { map: {} } },
    devices: (_, used$) => forwardedInput({ preventDefault: [used$] }),
  },
);
controller.action$.subscribe(({ action, phase, cancelled }) =>
  postMessage(`${action} ${cancelled ?? phase}`),
);
controller.on('open', 'press', () => controller.enter('menu'));
postMessage('ready');
