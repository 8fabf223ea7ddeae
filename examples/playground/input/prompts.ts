// Shows the first player's controls under the arena, and each touch control's action on it.
import { playerControls, type ControlsSnapshot } from 'marblepad';
import { promptElement, showAction } from 'marblepad/ui';
import { byId, element } from '../page.js';
import { controller } from './controller.js';
import type { Action } from './maps.js';

export const NAMES = {
  move: 'Roll',
  dash: 'Dash',
  brake: 'Brake',
  menu: 'Menu',
  console: 'Console',
};
type Shown = keyof typeof NAMES;

export function promptsFor(
  { prompt }: ControlsSnapshot<Action | Shown>,
  actions: readonly Shown[],
): HTMLElement[] {
  return actions.flatMap((action) => {
    const found = prompt(action);
    return found ? element('span', {}, promptElement(found), ` ${NAMES[action]}`) : [];
  });
}

const first = playerControls(controller, { player: 1 });

function showPrompts(): void {
  const snapshot = first.getSnapshot();
  document.body.dataset.device = snapshot.device.device;
  byId('prompts').replaceChildren(
    ...promptsFor(snapshot, ['move', 'dash', 'brake', 'menu', 'console']),
  );
}

first.subscribe(showPrompts);
showPrompts();
showAction(byId('stick'), controller, 'TouchLeftStick', { names: NAMES });
showAction(byId('upper'), controller, 'TouchButton0', { names: NAMES });
showAction(byId('lower'), controller, 'TouchButton1', { names: NAMES });
// The touch controls are hidden until a finger asks for them.
addEventListener('touchstart', () => (document.body.dataset.touched = 'yes'));
