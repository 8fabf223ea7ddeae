// One dialog that shows each screen in turn, and that keys and pads can work.
import { navigateMenu } from 'marblepad/ui';
import { Subscription } from 'rxjs';
import { controller } from '../input/controller.js';
import { byId, element } from '../page.js';

const dialog = byId<HTMLDialogElement>('menu');
let goBack: (() => void) | undefined;
let lifetime = new Subscription();

// The arena shrinks to stay clear of the replay bar, whatever the bar's height.
new ResizeObserver(() =>
  document.body.style.setProperty('--menu-height', `${dialog.offsetHeight}px`),
).observe(dialog);

export const isMenuOpen = (): boolean => dialog.open;

export interface Screen {
  readonly title: string;
  readonly back?: () => void;
  readonly className?: string;
  /** For a screen that opens by itself, under players who are still pressing for the game. */
  readonly guard?: boolean;
}

/** Pauses the game under a screen. The subscription ends when the screen goes. */
export function showMenu(
  { title, back, className = '', guard }: Screen,
  ...content: Node[]
): Subscription {
  lifetime.unsubscribe();
  goBack = back;
  controller.pause();
  controller.setJoining(false);
  dialog.className = className;
  dialog.replaceChildren(element('h2', { id: 'menu-title' }, title), ...content);
  // It is not modal, so that the inspector can be used beside it.
  if (!dialog.open) dialog.show();
  byId('game').inert = true;
  (
    dialog.querySelector<HTMLElement>('.chosen') ??
    dialog.querySelector<HTMLElement>('button') ??
    dialog
  ).focus();
  return (lifetime = navigateMenu(dialog, controller, { onBack: back, guard }));
}

export function closeMenu(): void {
  lifetime.unsubscribe();
  dialog.close();
  byId('game').inert = false;
  // The keys go back to the console if it is open, and otherwise to the game.
  (document.activeElement as HTMLElement).blur();
  byId('command').focus();
  controller.resume();
  controller.setJoining(true);
}

export const leaveScreen = (): void => goBack?.();
