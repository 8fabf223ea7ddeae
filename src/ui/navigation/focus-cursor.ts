import { isTextField } from '../../devices/page-controls.js';
import { adjust, isAdjustable } from './adjust.js';
import { closest, contains, focusedElement, modalOver } from './flat-tree.js';
import { isScroller, isUsable, type Span } from './focusables.js';
import { type Cell, controlCells } from './layout-tree.js';
import { axesOf, type Heading, neighbourOf, OPPOSITE, overlapOf } from './neighbour.js';
import { showControl } from './show-control.js';

interface Step {
  readonly from: HTMLElement;
  readonly to: HTMLElement;
  readonly heading: Heading;
  readonly lane: Span;
}

const MOST_STEPS = 100;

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
  private controls = new Set<HTMLElement | undefined>();
  private last: { readonly control: HTMLElement; readonly box: DOMRect } | undefined;
  /** The last control outside any modal dialog. */
  private home: HTMLElement | undefined;
  private isEntering = false;

  /**
   * The page has one focus, and a focused button takes Space from the game. So a cursor that
   * `isMark` leaves the focus alone, and gives its control the attribute `data-cursor`.
   */
  constructor(
    private readonly root: HTMLElement,
    private readonly isMark = false,
  ) {}

  /** The menu, or the modal dialog that has the input in its place. */
  get scope(): HTMLElement {
    return modalOver(this.root) ?? this.root;
  }

  /** The menu has got the input. At the next `follow` it takes the focus, back to where it was if it can. */
  enter(): void {
    this.isEntering = true;
  }

  /** Call it as the focus moves, and every frame. If the focused control has gone, the nearest one gets the focus. */
  follow(): void {
    const { last, scope } = this;
    const focused = focusedElement(scope);
    const isNowhere = !focused || contains(focused, scope) || focused === last?.control;
    if (focused && focused !== scope && contains(scope, focused) && isUsable(focused)) {
      this.note(focused);
      if (this.isMark && !isTextField(focused)) focused.blur();
    } else if (this.isEntering && (this.isMark || !focused || !isTextField(focused))) this.resume();
    else if (last && !isUsable(last.control) && (isNowhere || this.isMark)) {
      this.recover(controlCells(scope));
      if (this.last === last) this.last = undefined;
    }
  }

  dispose(): void {
    delete this.last?.control.dataset.cursor;
  }

  move(heading: Heading, isRepeat: boolean): void {
    const cells = controlCells(this.scope);
    const from = this.focusedCell(cells);
    if (!from) return this.recover(cells);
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

  /** A pad cannot type, so its confirm leaves the keyboard to the other players. */
  confirm(canType = false): void {
    const cells = controlCells(this.scope);
    const control = this.focusedCell(cells)?.control;
    if (!control) this.recover(cells);
    else if (control instanceof HTMLSelectElement) adjust(control, 1, true);
    else if (canType && isTextField(control)) control.focus();
    else control.click();
  }

  private focusedCell(cells: readonly Cell[]): Cell | undefined {
    const focused = this.isMark ? this.last?.control : focusedElement(this.scope);
    return focused && cells.find(({ control }) => control === focused);
  }

  private note(control: HTMLElement): void {
    if (this.isMark && control !== this.last?.control) {
      this.dispose();
      control.dataset.cursor = '';
    }
    this.last = { control, box: control.getBoundingClientRect() };
    if (this.scope === this.root) this.home = control;
    this.isEntering = false;
  }

  /** It does not scroll, since the player has not moved yet. */
  private resume(): void {
    const controls = controlCells(this.scope).map(({ control }) => control!);
    const control =
      (!this.last && controls.find((each) => each.autofocus)) || this.nearestOf(controls);
    if (control) this.take(control);
  }

  private take(control: HTMLElement): void {
    const focused = focusedElement(this.scope);
    if (!this.isMark) control.focus({ preventScroll: true });
    else if (contains(this.root, focused)) focused!.blur();
    this.note(control);
  }

  private previousStep(cells: readonly Cell[], focused: HTMLElement): Step | undefined {
    const isSame =
      cells.length === this.controls.size &&
      cells.every(({ control }) => this.controls.has(control));
    if (!isSame || this.steps.at(-1)?.to !== focused) this.steps = [];
    this.controls = new Set(cells.map(({ control }) => control));
    return this.steps.at(-1);
  }

  /** The nearest to where the focus was, and of two the later. If it was nowhere, the first. */
  private nearestOf(controls: readonly HTMLElement[]): HTMLElement | undefined {
    if (controls.includes(this.home!)) return this.home;
    const was = this.last?.box;
    const distanceOf = (control: HTMLElement): number => {
      const { x, y } = control.getBoundingClientRect();
      return Math.round(Math.abs(x - was!.x) + Math.abs(y - was!.y));
    };
    return (
      was ? controls.toReversed().sort((a, b) => distanceOf(a) - distanceOf(b)) : controls
    ).at(0);
  }

  private recover(cells: readonly Cell[]): void {
    const control = this.nearestOf(cells.map((cell) => cell.control!));
    if (control) this.focus(cells, control);
  }

  private focus(cells: readonly Cell[], control: HTMLElement): void {
    const list = closest(control, (node) => node !== control && isScroller(node));
    const inList = cells.filter((cell) => !list || contains(list, cell.control));
    const isAtEnd = [inList.at(0), inList.at(-1)].some((cell) => cell?.control === control);
    this.take(control);
    showControl(control, isAtEnd);
    // It may have scrolled.
    this.note(control);
  }
}
