import { parentOf } from '../../devices/dom.js';
import { adjust, isAdjustable } from './adjust.js';
import { closest, contains, focusedElement, modalOver } from './flat-tree.js';
import { isScroller, isUsable, type Span } from './focusables.js';
import { type Cell, controlCells } from './layout-tree.js';
import { axesOf, type Heading, neighbourOf, OPPOSITE, overlapOf } from './neighbour.js';

interface Step {
  readonly from: HTMLElement;
  readonly to: HTMLElement;
  readonly heading: Heading;
  readonly lane: Span;
}

const MOST_STEPS = 100;

/** Whether a sticky bar, or anything else, lies over the control's top or bottom. */
function isCovered(control: HTMLElement): boolean {
  const { x, top, bottom, width } = control.getBoundingClientRect();
  const root = control.getRootNode() as Document;
  return [top + 2, bottom - 2].some(
    (y) => !contains(control, root.elementFromPoint(x + width / 2, y)),
  );
}

const middleOf = ({ top, bottom }: DOMRect): number => (top + bottom) / 2;

/** It measures anew for each scrolling box, which `scrollIntoView` does not: a sticky control stays behind as its list scrolls. */
function centre(control: HTMLElement): void {
  for (let box = parentOf(control); box; box = parentOf(box)) {
    const middle =
      box === document.scrollingElement ? innerHeight / 2 : middleOf(box.getBoundingClientRect());
    box.scrollBy({ top: middleOf(control.getBoundingClientRect()) - middle, behavior: 'instant' });
  }
}

/** At either end of a list it is centred, which shows the heading or the text beyond it. */
function focusAndShow(control: HTMLElement, isAtEnd: boolean): void {
  control.focus({ preventScroll: true });
  control.scrollIntoView({ block: 'nearest', inline: 'nearest', behavior: 'instant' });
  if (isAtEnd || isCovered(control)) centre(control);
}

/** Scrolls a focused text that is longer than its box. Returns whether there was more that way. */
function scrollText(control: HTMLElement, heading: Heading): boolean {
  if (axesOf(heading)[0] !== 'y' || control.matches('input, select') || !isScroller(control))
    return false;
  const before = control.scrollTop;
  control.scrollBy({ top: (heading === 'up' ? -1 : 1) * 48, behavior: 'instant' });
  return control.scrollTop !== before;
}

/** Moves the focus within one menu. It remembers the way that it came, and where the focus last was. */
export class FocusCursor {
  private steps: Step[] = [];
  /** The controls as they were at the last move. The way back holds only while they are the same. */
  private controls: readonly (HTMLElement | undefined)[] = [];
  private last: { readonly control: HTMLElement; readonly box: DOMRect } | undefined;

  constructor(private readonly root: HTMLElement) {}

  /** The menu, or the modal dialog that has the input in its place. */
  get scope(): HTMLElement {
    return modalOver(this.root) ?? this.root;
  }

  /** Call it as the focus moves, and every frame. If the focused control has gone, the nearest one gets the focus. */
  follow(): void {
    const { last, scope } = this;
    const focused = focusedElement(scope);
    if (focused && focused !== scope && contains(scope, focused) && isUsable(focused))
      this.last = { control: focused, box: focused.getBoundingClientRect() };
    else if (
      last &&
      !isUsable(last.control) &&
      (!focused || contains(focused, scope) || focused === last.control)
    ) {
      this.recover(controlCells(scope));
      if (this.last === last) this.last = undefined;
    }
  }

  move(heading: Heading, isRepeat: boolean): void {
    const cells = controlCells(this.scope);
    const from = this.focusedCell(cells);
    if (!from) return this.recover(cells, heading);
    const control = from.control!;
    const [along, across] = axesOf(heading);
    if (along === 'x' && isAdjustable(control)) return adjust(control, heading === 'left' ? -1 : 1);
    if (scrollText(control, heading)) return;

    const previous = this.previousStep(cells, control);
    if (previous?.heading === OPPOSITE[heading]) {
      this.steps.pop();
      return this.focus(cells, previous.from);
    }
    // Through a wide control, a move stays in the column that it came down.
    const isInLane =
      previous?.heading === heading && overlapOf(previous.lane, from.box[across]) > 0;
    const lane = isInLane ? previous.lane : from.box[across];
    const to = neighbourOf(from, cells, { heading, lane, wraps: !isRepeat })?.control;
    if (!to || to === control) return;
    this.steps = [...this.steps.slice(-MOST_STEPS), { from: control, to, heading, lane }];
    this.focus(cells, to);
  }

  confirm(): void {
    const cells = controlCells(this.scope);
    const control = this.focusedCell(cells)?.control;
    if (!control) this.recover(cells);
    else if (control instanceof HTMLSelectElement) adjust(control, 1, true);
    else control.click();
  }

  private focusedCell(cells: readonly Cell[]): Cell | undefined {
    const focused = focusedElement(this.scope);
    return focused && cells.find(({ control }) => control === focused);
  }

  private previousStep(cells: readonly Cell[], focused: HTMLElement): Step | undefined {
    const isSame =
      cells.length === this.controls.length &&
      cells.every(({ control }, at) => control === this.controls[at]);
    if (!isSame || this.steps.at(-1)?.to !== focused) this.steps = [];
    this.controls = cells.map(({ control }) => control);
    return this.steps.at(-1);
  }

  /** Focuses the control that is nearest to where the focus was, or else the first or the last. */
  private recover(cells: readonly Cell[], heading?: Heading): void {
    const controls = cells.map(({ control }) => control!);
    const was = this.last?.box;
    const distanceOf = (control: HTMLElement): number => {
      const { x, y } = control.getBoundingClientRect();
      return Math.abs(x - was!.x) + Math.abs(y - was!.y);
    };
    if (was) controls.sort((a, b) => distanceOf(a) - distanceOf(b));
    const control = controls.at(!was && heading === 'up' ? -1 : 0);
    if (control) this.focus(cells, control);
  }

  private focus(cells: readonly Cell[], control: HTMLElement): void {
    const list = closest(control, (node) => node !== control && isScroller(node));
    const inList = cells.filter((cell) => !list || contains(list, cell.control));
    focusAndShow(
      control,
      [inList.at(0), inList.at(-1)].some((cell) => cell?.control === control),
    );
    this.follow();
  }
}
