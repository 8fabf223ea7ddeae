import * as pad from 'marblepad';
import * as ui from 'marblepad/ui';
import { merge, Subject } from 'rxjs';

const byId = (id) => document.getElementById(id);
const {
  touch,
  menu,
  isBare,
  players,
  resume,
  game = 'test',
} = JSON.parse(new URLSearchParams(location.search).get('setup') ?? '{}');
const map = pad.inputMap({
  jump: ['Space', 'PadSouth', ...(touch ? ['TouchButton0'] : [])],
  fire: ['KeyF', 'PadRightTrigger', ...(touch ? ['TouchButton1'] : [])],
  move: [
    pad.vector({ up: 'KeyW', down: 'KeyS', left: 'KeyA', right: 'KeyD' }),
    pad.stick('PadLeftStick'),
  ],
  look: [pad.analog('MouseMove', { scale: 0.2 }), pad.stick('PadRightStick', { scale: 3 })],
  quickSave: pad.chord('Control', 'KeyO'),
});
const controller = pad.createController(map, {
  game,
  store: pad.bindingsStore,
  pads: pad.padSettings(),
  master: pad.inputMap({ console: 'Backquote', escape: 'Escape' }),
  players: players && pad.localPlayers(players),
  resume,
  states: { menu: { map: {} } },
  devices: (builtIn$) =>
    merge(
      builtIn$,
      pad.touchButton(byId('jump'), 'TouchButton0'),
      pad.touchButton(byId('fire'), 'TouchButton1'),
    ),
});
const loop = controller.run();
ui.showPrompt(byId('prompt'), controller, 'jump');

Object.assign(window, { pad, ui, Subject, controller, loop, pressed: [] });
controller.action$.subscribe(
  ({ action, phase }) => phase === 'press' && window.pressed.push(action),
);

if (touch)
  ['jump', 'fire'].forEach((id, at) => ui.showAction(byId(id), controller, `TouchButton${at}`));

// The game is neither paused nor in another state, so the menu alone keeps its input from it.
window.openControls = () => {
  const open = ui.controlsMenu(byId('menu'), controller, {
    ...menu,
    onClose: () => open.unsubscribe(),
  });
};
if (!isBare) window.openControls();
