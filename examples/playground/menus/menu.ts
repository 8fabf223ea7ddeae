// One dialog that shows each screen in turn, and that keys and pads can work.
import { autoRepeat, ofAction } from 'marblepad';
import { Subscription } from 'rxjs';
import { controller } from '../input/controller.js';
import { byId, element } from '../page.js';

const dialog = byId<HTMLDialogElement>('menu');
let goBack: (() => void) | undefined;
let lifetime = new Subscription();

export const isMenuOpen = (): boolean => dialog.open;

export interface Screen {
  readonly title: string;
  readonly back?: () => void;
  readonly className?: string;
}

const choices = (): HTMLElement[] => [
  ...dialog.querySelectorAll<HTMLElement>('button:enabled, input[type=range]'),
];

/** Pauses the game under a screen. The subscription ends when the screen goes. */
export function showMenu(
  { title, back, className = '' }: Screen,
  ...content: Node[]
): Subscription {
  lifetime.unsubscribe();
  goBack = back;
  controller.enter('menu');
  controller.pause();
  dialog.className = className;
  dialog.replaceChildren(element('h2', { id: 'menu-title' }, title), ...content);
  if (!dialog.open) dialog.showModal();
  (dialog.querySelector<HTMLElement>('.chosen') ?? choices()[0] ?? dialog).focus();
  return (lifetime = new Subscription());
}

export function closeMenu(): void {
  lifetime.unsubscribe();
  dialog.close();
  controller.leave('menu');
  controller.resume();
}

export const leaveScreen = (): void => goBack?.();

function moveFocus(by: number): void {
  const all = choices();
  const index = all.indexOf(document.activeElement as HTMLElement);
  all.at((index + by) % all.length)?.focus();
}

function moveSideways(by: number): void {
  const focused = document.activeElement;
  if (!(focused instanceof HTMLInputElement)) return moveFocus(by);
  focused.valueAsNumber += by * 10;
  focused.dispatchEvent(new Event('input'));
}

const moves = [
  ['previous', moveFocus, -1],
  ['next', moveFocus, 1],
  ['less', moveSideways, -1],
  ['more', moveSideways, 1],
] as const;
for (const [action, move, by] of moves) {
  controller.action$.pipe(ofAction(action), autoRepeat(controller.clock)).subscribe(() => {
    // The sticks are being swept there, and not steering.
    if (dialog.className !== 'calibration') move(by);
  });
}
controller.on('confirm', 'press', () => (document.activeElement as HTMLElement).click());
controller.on('back', 'press', leaveScreen);
// Escape is the controller's, so the browser must not close the dialog on its own.
dialog.addEventListener('cancel', (event) => event.preventDefault());
