import { focusedElement } from '../navigation/flat-tree.js';

/** Keeps the focus in place as a panel is redrawn, by the `data-key` of its controls. */
export class PanelFocus {
  private key: string | undefined;

  constructor(
    private readonly panel: HTMLElement,
    private readonly dialog: HTMLDialogElement,
  ) {}

  /** Remembers where the focus is, and returns whether that is in the panel. */
  note(): boolean {
    if (this.dialog.open) return false;
    const focused = focusedElement(this.panel);
    // A dialog that has just closed may still have the focus.
    if (focused && !this.dialog.contains(focused)) this.key = focused.dataset.key;
    return this.panel.contains(focused ?? null);
  }

  /** If its control has gone, the focus goes to the one whose key is most like it. */
  restore(): void {
    if (this.key === undefined) return;
    const keyed = [...this.panel.querySelectorAll<HTMLElement>('[data-key]')];
    for (const words = this.key.split(' '); words.length > 0; words.pop()) {
      const found = keyed.find(({ dataset }) =>
        `${dataset.key} `.startsWith(`${words.join(' ')} `),
      );
      if (found) return found.focus({ preventScroll: true });
    }
    this.toFirst({ preventScroll: true });
  }

  toFirst(options?: FocusOptions): void {
    this.panel.querySelector<HTMLElement>('[data-key]')?.focus(options);
  }
}
