import { element } from '../element.js';
import { button } from './widgets.js';

let count = 0;

/** Tabs as WAI-ARIA has them: one is in the order of Tab, and the focus selects. `navigateMenu` gives them the arrows. */
export class Tabs<Value> {
  /** The list, between the icons of the buttons that switch it. */
  readonly node: HTMLElement;
  private readonly list: HTMLElement;
  private readonly icons = [0, 1].map(() =>
    element('span', { className: 'mp-switch', ariaHidden: 'true' }),
  );
  private readonly id = `mp-tabs-${++count}`;
  private values: readonly Value[] = [];
  private selected: Value | undefined;

  constructor(
    className: string,
    ariaLabel: string,
    private readonly panel: HTMLElement,
    private readonly labelOf: (value: Value) => string,
    private readonly onSelect: (value: Value) => void,
  ) {
    this.list = element('div', { role: 'tablist', ariaLabel });
    this.list.onkeydown = (event): void => {
      const end = { Home: this.list.firstChild, End: this.list.lastChild }[event.key];
      (end as HTMLElement | undefined)?.focus();
      if (end) event.preventDefault();
    };
    this.node = element('div', { className }, this.icons[0], this.list, this.icons[1]);
    panel.id = this.id;
  }

  /** With one value there is nothing to choose, and no tabs. */
  show(values: readonly Value[], selected: Value, icons: readonly Node[]): void {
    const { list, panel } = this;
    const hasChoice = values.length > 1;
    const hadFocus = list.matches(':focus-within');
    const isNew = values.join() !== this.values.join();
    [this.values, this.selected] = [values, selected];
    if (isNew) list.replaceChildren(...values.map((value) => this.tabOf(value)));
    const tabs = [...list.children] as HTMLElement[];
    tabs.forEach((tab, at) => {
      tab.ariaSelected = String(values[at] === selected);
      tab.tabIndex = values[at] === selected ? 0 : -1;
    });
    this.icons.forEach((holder, at) => holder.replaceChildren(icons[at] ?? ''));
    this.node.hidden = !hasChoice;
    panel.role = hasChoice ? 'tabpanel' : null;
    if (hasChoice) panel.setAttribute('aria-labelledby', `${this.id}-${String(selected)}`);
    else panel.removeAttribute('aria-labelledby');
    if (hadFocus) tabs[values.indexOf(selected)]?.focus();
  }

  /** Selects the next or the previous tab, and wraps. Returns whether there is another. */
  step(by: number): boolean {
    const { values } = this;
    if (values.length > 1)
      this.onSelect(values.at((values.indexOf(this.selected!) + by) % values.length)!);
    return values.length > 1;
  }

  private tabOf(value: Value): HTMLElement {
    const select = (): void => (value === this.selected ? undefined : this.onSelect(value));
    const id = `${this.id}-${String(value)}`;
    const tab = button(this.labelOf(value), select, { role: 'tab', id, onfocus: select });
    tab.setAttribute('aria-controls', this.id);
    return tab;
  }
}
