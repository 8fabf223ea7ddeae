// Wires every device to the game's controller.
import {
  bindingsStore,
  createController,
  padSettings,
  playerControls,
  touchButton,
  touchStick,
} from 'marblepad';
import { merge } from 'rxjs';
import { SIZE } from '../game/world.js';
import { byId, canvas } from '../page.js';
import { pipeline } from './maps.js';

export const controller = createController(pipeline, {
  game: 'gem-run',
  adopt: true,
  store: bindingsStore,
  pads: padSettings(),
  keyboard: { whileTyping: ['Escape', 'Backquote'] },
  element: canvas,
  ignore: 'dialog, #console',
  mouse: { size: { width: SIZE, height: SIZE } },
  devices: (builtIn$) =>
    merge(
      builtIn$,
      touchStick(byId('stick'), 'TouchLeftStick'),
      touchButton(byId('upper'), 'TouchButton0'),
      touchButton(byId('lower'), 'TouchButton1'),
    ),
});

/** Follows whichever device was worked last, seated or not. */
export const anyone = playerControls(controller);
