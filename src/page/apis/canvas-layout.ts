import { pick } from '../event-fields.js';
import type { PageParts } from '../page-parts.js';
import { patchGetter, patchMethod } from '../patch.js';
import { pathOf } from '../targets.js';

/**
 * A canvas game turns the pointer into its own coordinates with the box of its canvas, which fonts and
 * scrollbars move from one machine to the next. So that box is taped, and those of its ancestors.
 * All other layout stays real, since in a DOM game it is the game.
 */
export function takeOverCanvasLayout({ page }: PageParts): void {
  const canvases = document.getElementsByTagName('canvas');
  const isTaped = (element: Element): boolean =>
    element.isConnected &&
    (element === document.documentElement ||
      element === document.body ||
      Array.prototype.some.call(canvases, (canvas: Element) => element.contains(canvas)));

  patchMethod<Element>(Element.prototype, 'getBoundingClientRect', (element, _, real) => {
    const box = real.call(element) as DOMRect;
    // A canvas that has been hidden must not replay as if it were there.
    if (box.width === 0 || !isTaped(element)) return box;
    const { left, top, width, height } = page.values
      .cell('box', pathOf(element))
      .read(() => ({ value: 0, ...pick(box, ['left', 'top', 'width', 'height']) }));
    return new DOMRect(Number(left), Number(top), Number(width), Number(height));
  });

  for (const key of [
    'clientWidth',
    'clientHeight',
    'offsetWidth',
    'offsetHeight',
    'offsetLeft',
    'offsetTop',
  ])
    patchGetter<Element>(HTMLElement.prototype, key, (element, real) =>
      isTaped(element) ? page.values.scalar(key, pathOf(element), real) : real(),
    );
}
