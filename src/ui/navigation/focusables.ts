// Finds the controls that can take the focus, grouped as the page's elements group them.

import { childrenOf } from './flat-tree.js';

export type Axis = 'x' | 'y';
export type Span = readonly [start: number, end: number];
export type Box = Readonly<Record<Axis, Span>>;

/** A control, or an element that holds some. */
export interface Group {
  readonly control?: HTMLElement;
  readonly parts: readonly Group[];
  /** Around its controls, or for a scrolling element around what can be seen of them. */
  readonly box: Box;
  /** Around its element too, which shows where a column or a row lies even if it is nearly empty. */
  readonly frame: Box;
  readonly scrolls?: boolean;
}

const NATIVE =
  'a[href], button, input, select, textarea, summary, [contenteditable]:not([contenteditable=false])';
/** With a roving focus, all but one of these have a `tabindex` of -1. */
const ROVING = ['tab', 'radio', 'option', 'gridcell', 'treeitem'].map((role) => `[role=${role}]`);
const FOCUSABLE = `${NATIVE}, [tabindex]:is(:not([tabindex^="-"]), [role^=menuitem], ${ROVING.join()})`;
const CONTAINER =
  /^(tabpanel|tablist|region|group|list|listbox|grid|gridcell|menu|toolbar|radiogroup|tree)$/;
/** Further than any page scrolls. */
const FAR = 1e7;

export const around = (boxes: readonly Box[]): Box => {
  const spanOf = (axis: Axis): Span => [
    boxes.reduce((least, box) => Math.min(least, box[axis][0]), Infinity),
    boxes.reduce((most, box) => Math.max(most, box[axis][1]), -Infinity),
  ];
  return { x: spanOf('x'), y: spanOf('y') };
};

const overflows = ({ scrollHeight, clientHeight, scrollWidth, clientWidth }: Element): boolean =>
  scrollHeight > clientHeight + 1 || scrollWidth > clientWidth + 1;

export const isScroller = (node: Element): boolean =>
  getComputedStyle(node).overflow !== 'visible' && overflows(node);

export const isUsable = (node: Element): boolean =>
  node.getClientRects().length > 0 &&
  !node.matches(':disabled') &&
  getComputedStyle(node).visibility === 'visible';

/** Measures the elements under one root, as they lie in the layout. */
class Survey {
  /** Each takes a sticky element back to its place in the flow, without a change to the DOM. */
  readonly unstuck: Animation[] = [];
  /** How much the whole menu is scaled. */
  private readonly scale: number;

  constructor(root: HTMLElement) {
    this.scale = root.getBoundingClientRect().width / root.offsetWidth || 1;
  }

  groupsIn(parent: Element, shift: number): Group[] {
    const isFolded = parent.matches('details:not([open])');
    const children = childrenOf(parent).filter((node) => !isFolded || node.matches('summary'));
    return children.flatMap((node) => this.groupOf(node as HTMLElement, shift) ?? []);
  }

  private groupOf(node: HTMLElement, outerShift: number): Group | undefined {
    const { display, position } = getComputedStyle(node);
    if (display === 'none' || node.hasAttribute('inert')) return undefined;
    if (position === 'sticky') {
      const inset = ['auto', 'auto'];
      this.unstuck.push(
        node.animate({ top: inset, bottom: inset, left: inset, right: inset }, FAR),
      );
    }
    const shift = position === 'fixed' ? this.shiftOfBar(node) : outerShift;
    const parts = this.groupsIn(node, shift);
    const isWrapper = parts.length > 0 && (isScroller(node) || CONTAINER.test(node.role ?? ''));
    const isControl = node.matches(FOCUSABLE) && !isWrapper && isUsable(node);
    if (!isControl && parts.length === 0) return undefined;
    const own = node.getClientRects().length > 0 ? [this.boxOf(node, shift)] : [];
    if (isControl) parts.unshift({ control: node, parts: [], box: own[0], frame: own[0] });
    else if (isScroller(node)) return { parts, box: own[0], frame: own[0], scrolls: true };
    const box = around(parts.map((part) => part.box));
    return { parts, box, frame: around([box, ...own]) };
  }

  /** A control that grows under the focus still takes up the room that the layout gave it. */
  private boxOf(node: HTMLElement, shift: number): Box {
    const { x, y, width, height } = node.getBoundingClientRect();
    const spanOf = (start: number, size: number, laidOut: number | undefined): Span => {
      const excess = size - (laidOut ?? size) * this.scale;
      // The laid-out size is rounded. Every control gets that, so that none measures otherwise when focused.
      const growth = excess > -this.scale ? excess / 2 : 0;
      return [start + growth, start + size - growth];
    };
    return {
      x: spanOf(x, width, node.offsetWidth),
      y: spanOf(y + shift, height, node.offsetHeight),
    };
  }

  /** A bar that is fixed over a page that scrolls counts as above or below all of it. */
  private shiftOfBar(bar: Element): number {
    const { y, height } = bar.getBoundingClientRect();
    if (height > innerHeight / 2 || !overflows(document.documentElement)) return 0;
    return y + height / 2 < innerHeight / 2 ? -FAR : FAR;
  }
}

export function groupsIn(root: HTMLElement): Group[] {
  const survey = new Survey(root);
  const groups = survey.groupsIn(root, 0);
  for (const animation of survey.unstuck) animation.cancel();
  return groups;
}
