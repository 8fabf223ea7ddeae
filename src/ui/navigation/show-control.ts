// Scrolls a control into view, and clear of sticky bars.

import { parentOf } from '../../devices/dom.js';
import { contains } from './flat-tree.js';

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
export function showControl(control: HTMLElement, isAtEnd: boolean): void {
  control.scrollIntoView({ block: 'nearest', inline: 'nearest', behavior: 'instant' });
  if (isAtEnd || isCovered(control)) centre(control);
}
