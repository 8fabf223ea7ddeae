// Shows the controls of whichever device was used last.
import { activeDevice, displayName, keyboardLayout } from 'marblepad';
import type { ActiveDevice, Binding, InputMap } from 'marblepad';
import { BehaviorSubject, map } from 'rxjs';
import { byId, element } from '../page.js';
import { controller } from './controller.js';
import { GUEST_JOINS } from './maps.js';

export type DeviceKind = 'keyboard' | 'pad' | 'touch';

export const map$ = new BehaviorSubject<InputMap>(controller.states.game.map);

const isTouchScreen = matchMedia('(pointer: coarse)').matches;
let active: ActiveDevice = { device: isTouchScreen ? 'touch' : 'keyboard' };
let keyboard: ReadonlyMap<string, string> | undefined;

/** Bindings are plain data, and a control's name starts with its device. */
export function kindOf(binding: Binding): DeviceKind {
  const text = JSON.stringify(binding);
  return text.includes('"Pad') ? 'pad' : text.includes('"Touch') ? 'touch' : 'keyboard';
}

export const nameOf = (binding: Binding): string =>
  displayName(binding, { keyboard, pad: active.id });

function showPrompts(): void {
  const kind = active.device.startsWith('pad') ? 'pad' : active.device;
  const { move, dash, brake } = map$.value;
  const prompts: [string, readonly Binding[]][] = [
    ['roll', move],
    ['dash', dash],
    ['brake', brake],
    ['menu', controller.states.master.map.menu],
    ['console', controller.states.master.map.console],
    ['player 2', GUEST_JOINS],
  ];
  document.body.dataset.device = kind;
  byId('prompts').replaceChildren(
    ...prompts.flatMap(([label, bindings]) => {
      const binding = bindings.find((candidate) => kindOf(candidate) === kind);
      return binding ? element('span', {}, element('kbd', {}, nameOf(binding)), ` ${label}`) : [];
    }),
  );
}

const gameAndMenus$ = map$.pipe(map((game) => ({ ...game, ...controller.states.menu.map })));
controller.raw$
  .pipe(activeDevice(gameAndMenus$, controller.clock.advancing$))
  .subscribe((device) => {
    if (device.device !== 'game') active = device;
    showPrompts();
  });
// The touch controls are hidden until a finger asks for them.
addEventListener('touchstart', () => (document.body.dataset.touched = 'yes'));
map$.subscribe(showPrompts);
void keyboardLayout().then((layout) => {
  keyboard = layout;
  showPrompts();
});
