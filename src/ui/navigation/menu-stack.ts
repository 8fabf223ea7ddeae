import { Subscription } from 'rxjs';
import { menuInput } from '../../controls/capture.js';
import type { InputHost } from '../../controls/input-host.js';
import { padStyleOf } from '../../controls/preferences.js';
import { type Control, isPad } from '../../core/controls/controls.js';
import { elementOf, listen } from '../../devices/dom.js';
import { isTextField } from '../../devices/page-controls.js';
import { skipHeld } from '../../streams/skip-held.js';
import { asPressOf, watchPresses } from '../who-pressed.js';
import { contains, focusedElement, modalOver } from './flat-tree.js';
import { MenuClaims } from './menu-claims.js';
import { listenToPage, type MenuTarget } from './menu-keys.js';
import type { Heading } from './neighbour.js';
import { accepts, type OpenMenu, type Source } from './open-menu.js';
import { type PadPress, PadSteering } from './pad-steering.js';
import { isPlayers, keysOfPlayer } from './player-keys.js';
import { ShownMenus } from './shown-menus.js';

const stacks = new WeakMap<InputHost, MenuStack>();

/** As Escape does: the dialog's `cancel` listeners can keep it open. */
function cancel(dialog: HTMLDialogElement): void {
  if (dialog.dispatchEvent(new Event('cancel', { cancelable: true }))) dialog.close();
}

/**
 * One host's open menus. A press goes to the newest that is shown and is not another player's, so it never works two. It
 * listens while it has a menu, or is still keeping a press from the game.
 */
class MenuStack implements MenuTarget {
  private menus: readonly OpenMenu[] = [];
  /** As at the last look. */
  private shown = new ShownMenus([]);
  /** The DOM event during which the top menu came to the top. */
  private opening: Event | undefined;
  private readonly lifetime = new Subscription();
  private readonly claims: MenuClaims;
  private readonly steering: PadSteering;

  constructor(private readonly host: InputHost) {
    const { lifetime } = this;
    this.claims = new MenuClaims(host);
    this.steering = new PadSteering(host.clock, (press) => this.onPad(press));
    lifetime.add(() => this.steering.stop());
    lifetime.add(watchPresses(host));
    listenToPage(lifetime, this);
    listen(lifetime, document, 'focusin', () => this.follow(), {});
    const input$ = menuInput(host.input$).pipe(skipHeld());
    lifetime.add(
      input$.subscribe((event) => {
        if (this.claims.input(event)) this.claim();
        if (!isPad(event.device)) return;
        // The game's handler may have shown a menu for this very press.
        if (event.value) this.look();
        this.steering.input(event, false);
      }),
    );
    lifetime.add(host.change$.subscribe(() => this.claim()));
    lifetime.add(host.clock.advancing$.subscribe(() => this.look(true)));
  }

  add(menu: OpenMenu): Subscription {
    this.menus = [...this.menus, menu];
    this.look();
    return new Subscription(() => {
      this.menus = this.menus.filter((other) => other !== menu);
      this.look();
      this.claim();
    });
  }

  menuFor(event: Event): OpenMenu | undefined {
    const wasOpening = event === this.opening;
    this.look();
    const { key, code } = event as Partial<KeyboardEvent>;
    // A menu that is found open only now may have opened before this event, so an arrow may move in it.
    if (event === this.opening && (wasOpening || !key?.startsWith('Arrow'))) return undefined;
    const field = elementOf(event);
    const isTypedIn = ({ player, root }: OpenMenu): boolean =>
      !!player && contains(root, field) && isTextField(field);
    return (
      this.shown.uncovered.findLast(isTypedIn) ??
      this.menuOf(code ? { device: 'keyboard', control: code as Control } : undefined)
    );
  }

  admits(menu: OpenMenu, source: Source): boolean {
    // The menu may have been redrawn since the last frame.
    menu.cursor?.follow();
    const focused = focusedElement(menu.root);
    const concerned = this.shown
      .within(menu)
      .filter((other) => other === menu || contains(other.root, focused));
    const isGuarded = !!menu.guard?.stops(source.device);
    return !isGuarded && concerned.every((other) => accepts(this.host, other, source));
  }

  /** A menu inside the top one still gets its own buttons, such as the bumpers. */
  press(menu: OpenMenu, source: Source): boolean {
    if (modalOver(menu.root)) return false;
    return this.shown
      .within(menu)
      .some((other) => accepts(this.host, other, source) && other.onPress?.(source));
  }

  move({ root, cursor }: OpenMenu, heading: Heading, isRepeat: boolean): boolean {
    // Browsers show the focus only after a key, so a pad has to say that it is steering.
    root.dataset.navigated = '';
    cursor?.move(heading, isRepeat);
    return !!cursor;
  }

  back(menu: OpenMenu): boolean {
    const [modal, onBack] = [modalOver(menu.root), this.shown.backOf(menu)];
    if (modal) cancel(modal);
    else onBack?.();
    return !!(modal ?? onBack);
  }

  playersKey(menu: OpenMenu, code: string, isRepeat: boolean): boolean {
    const command = menu.player && keysOfPlayer(this.host, menu.player)[code];
    if (!command) return false;
    if (command !== 'confirm') this.move(menu, command, isRepeat);
    else if (!isRepeat) menu.cursor?.confirm(true);
    return true;
  }

  private menuOf(source: Source | undefined): OpenMenu | undefined {
    const { host } = this;
    if (host.status().blockedFor === 'capture') return undefined;
    return this.shown.working.findLast(
      ({ player }) => !player || !source || isPlayers(host, player, source),
    );
  }

  private onPad(press: PadPress): OpenMenu['repeat'] | undefined {
    const { device, control, heading, isRepeat = false } = press;
    const menu = this.menuOf(press);
    if (!menu || !this.admits(menu, press)) return undefined;
    const status = this.host.status();
    const { confirm, back } = padStyleOf(
      status,
      status.pads.find((pad) => pad.device === device)?.id,
    );
    asPressOf(this.host, press, () => {
      if (!isRepeat && this.press(menu, press)) return;
      if (heading) this.move(menu, heading, isRepeat);
      else if (control === back) this.back(menu);
      else if (control === confirm) {
        menu.root.dataset.navigated = '';
        menu.cursor?.confirm();
      }
    });
    return menu.repeat;
  }

  /** Finds which menus are shown. A game may hide one without ending it, and then has its input back. */
  private look(isFrame = false): void {
    const before = this.shown;
    const shown = (this.shown = new ShownMenus(this.menus));
    if (shown.top !== before.top) this.startAfresh();
    const entered = shown.uncovered.filter((menu) => !before.uncovered.includes(menu));
    for (const { cursor } of entered) cursor?.enter();
    // By then the game has focused a control of its own choice, if it has one.
    if (entered.length > 0) queueMicrotask(() => this.follow());
    if (!shown.equals(before)) this.claim();
    if (isFrame) this.follow();
  }

  private follow(): void {
    for (const { cursor } of this.shown.working) cursor?.follow();
  }

  /** Whatever is down as a menu comes to the top was not pressed for it. */
  private startAfresh(): void {
    this.opening = globalThis.event;
    this.steering.stop();
    menuInput(this.host.input$)
      .subscribe((event) => isPad(event.device) && this.steering.input(event, true))
      .unsubscribe();
  }

  private claim(): void {
    if (this.lifetime.closed) return;
    const { shown } = this;
    this.claims.follow(shown.all, (menu) => shown.hasModal || !!shown.backOf(menu));
    if (this.menus.length > 0 || this.claims.isHolding) return;
    this.lifetime.unsubscribe();
    if (stacks.get(this.host) === this) stacks.delete(this.host);
  }
}

/** Puts a menu on top of the host's others, until you unsubscribe. */
export function openMenu(host: InputHost, menu: OpenMenu): Subscription {
  const stack = stacks.get(host) ?? new MenuStack(host);
  stacks.set(host, stack);
  return stack.add(menu);
}
