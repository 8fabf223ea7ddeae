import { messageOf } from '../../core/support/result.js';
import { OVERLAY_TAG } from '../../page/markup.js';
import { adoptStyles, element } from '../../ui/element.js';
import { actions, button, minutes, row } from './buttons.js';
import { savePanel, tapesPanel } from './panels.js';
import type { Notice } from './return-notice.js';
import type { Session } from './session.js';
import { STYLES } from './styles.js';
import type { TapeDesk } from './tape-desk.js';

const CLOCK_EVERY_MS = 250;

/** The bar in the page's corner. It is no part of the game's markup. */
export class OverlayView {
  private readonly host = Object.assign(document.createElement(OVERLAY_TAG), { popover: 'manual' });
  private readonly notice = element('div', { role: 'status' });
  private readonly panel = element('div', { className: 'panel', hidden: true });
  private readonly buttons: Record<
    'clock' | 'pause' | 'step' | 'speed' | 'takeOver' | 'save' | 'tapes',
    HTMLButtonElement
  >;
  private isFolded = false;
  /** Whether the latest press was on the overlay. */
  private isPressed = false;
  private shownNotice: Notice | undefined | null = null;
  /** What to do as the panel closes. */
  private onClose: (() => unknown) | undefined = undefined;

  constructor(
    private readonly session: Session,
    private readonly desk: TapeDesk,
  ) {
    this.buttons = {
      clock: button('', () => (this.isFolded = !this.isFolded)),
      pause: button('', () => (this.isRunning ? session.pause() : session.resume())),
      step: button('Step', () => session.step()),
      speed: button('', () => session.changeSpeed()),
      takeOver: button('Take over', () => session.takeOver(), 'main'),
      save: button('Save', () =>
        this.openPanel(() => savePanel(desk, (paths) => this.closePanel(paths))),
      ),
      tapes: button('Tapes', () => this.openPanel(() => tapesPanel(desk, () => this.closePanel()))),
    };
    this.buttons.clock.title = 'Show or hide the buttons';
    const { page, gate, parsed } = session.taken;
    const root = page.values.unseen(() => this.host.attachShadow({ mode: 'open' }));
    const bar = element('div', { className: 'bar' }, ...Object.values(this.buttons));
    root.append(element('section', { ariaLabel: 'Tapes' }, this.notice, this.panel, bar));
    gate.divert = (event): boolean => this.take(event);
    session.changes.subscribe(() => this.render());
    void parsed.then(() => {
      this.mount();
      adoptStyles(bar, STYLES);
      const tick = (): void => {
        this.mount();
        this.render();
        page.natives.setTimeout(tick, CLOCK_EVERY_MS);
      };
      tick();
    });
  }

  /** A modal dialog makes all that is outside it inert, so the overlay moves in while one is open. */
  private mount(): void {
    const parent =
      [...document.querySelectorAll('dialog:modal')].at(-1) ?? document.documentElement;
    if (this.host.parentNode === parent && this.host.matches(':popover-open')) return;
    this.session.taken.gate.silently(() => {
      parent.append(this.host);
      this.host.showPopover();
    });
  }

  private get isRunning(): boolean {
    return ['live', 'watching', 'returning'].includes(this.session.mode);
  }

  private take(event: Event): boolean {
    const path = event.composedPath();
    const [target] = path;
    if (path.some((node) => (node as Element).localName === 'vite-error-overlay')) return true;
    if (!path.includes(this.host)) {
      this.session.hear(event);
      return false;
    }
    const { type, key } = event as KeyboardEvent;
    // A key or a button that went down in the game comes up in the game, wherever the pointer is by then.
    if (/^(key|mouse|pointer)up$/.test(type) && this.session.mode === 'live' && !this.isPressed)
      return false;
    event.stopImmediatePropagation();
    if (/down$/.test(type)) this.isPressed = true;
    if (type === 'click' || type === 'keyup') this.isPressed = false;
    const isField = target instanceof HTMLInputElement;
    // The game keeps the focus.
    if (type === 'mousedown' && !isField) event.preventDefault();
    if (type === 'keydown' && key === 'Escape') this.closePanel();
    if (isField ? type === 'keydown' && key === 'Enter' : type === 'click') void this.act(target);
    return true;
  }

  private async act(target: EventTarget): Promise<void> {
    try {
      const done = actions.get(target)?.();
      this.render();
      await done;
      // The keys belong to the game while it runs.
      if (this.session.mode === 'live' && this.panel.hidden)
        this.session.taken.gate.silently(() => (target as HTMLElement).blur());
    } catch (error) {
      this.session.tell({ text: messageOf(error), isWarning: true });
    }
  }

  private async openPanel(contents: () => HTMLElement[] | Promise<HTMLElement[]>): Promise<void> {
    const { session, panel } = this;
    const focused = document.activeElement;
    const wasLive = session.mode === 'live';
    if (wasLive || session.mode === 'watching') await session.pause();
    this.onClose ??= (): void => {
      session.taken.gate.silently(() =>
        (focused as HTMLElement | null)?.focus({ preventScroll: true }),
      );
      if (wasLive && session.mode === 'paused') void session.resume();
    };
    panel.replaceChildren(...(await contents()));
    panel.hidden = false;
    session.taken.gate.silently(() => panel.querySelector('input')?.focus());
  }

  private closePanel(paths?: string[]): void {
    this.onClose?.();
    this.onClose = undefined;
    this.panel.hidden = true;
    if (paths)
      this.session.tell({
        text: `Saved ${paths.join(' and ')}.\nRun it with npx playwright test.`,
      });
  }

  private render(): void {
    const { mode, player, taken } = this.session;
    const { clock, pause, step, speed, takeOver, save, tapes } = this.buttons;
    const { frames, time } = taken.page;
    const isWatching = mode === 'watching' || mode === 'stopped';
    const texts = {
      live: minutes(time.earliest),
      paused: `${minutes(time.earliest)}, frame ${frames}`,
      waiting: 'Waiting for you',
      returning: `Coming back, ${Math.min(Math.floor((100 * frames) / (player?.outline.frames || 1)), 100)}%`,
      watching: `Frame ${frames} of ${player?.outline.frames}`,
      stopped: `Frame ${frames} of ${player?.outline.frames}`,
    };
    const label = (target: HTMLElement, text: string): unknown =>
      target.textContent === text || (target.textContent = text);
    clock.className = `clock ${mode}`;
    label(clock, texts[mode]);
    label(pause, this.isRunning ? 'Pause' : 'Play');
    label(speed, player?.speed === Infinity ? 'Max' : `${player?.speed}×`);
    tapes.hidden = this.isFolded;
    // Until the page is back, its run has only the old code's checksums.
    pause.hidden = save.hidden = this.isFolded || mode === 'returning';
    step.hidden = this.isFolded || (mode !== 'paused' && mode !== 'stopped');
    speed.hidden = takeOver.hidden = this.isFolded || !isWatching;
    pause.disabled = step.disabled = mode === 'stopped' && player!.isOver;
    this.renderNotice();
  }

  private renderNotice(): void {
    const { notice } = this.session;
    if (notice === this.shownNotice) return;
    this.shownNotice = notice;
    Object.assign(this.notice, {
      hidden: !notice,
      className: notice?.isWarning ? 'notice warning' : 'notice',
    });
    if (!notice) return;
    const freshStart = notice.offersFreshStart
      ? [button('Start afresh', () => this.desk.startAfresh())]
      : [];
    this.notice.replaceChildren(
      element('p', {}, notice.text),
      row(
        ...freshStart,
        button('Dismiss', () => this.session.tell(undefined)),
      ),
    );
  }
}
