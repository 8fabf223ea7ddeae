import { OVERLAY_TAG } from '../markup.js';
import type { Fields } from '../page-events.js';

/** Whether a `:hover` rule may show the element. A replay moves no real pointer, so none applies. */
function mayShowOnHover(element: Element): boolean {
  const shows = (rule: CSSRule): boolean => {
    if (
      rule instanceof CSSStyleRule &&
      rule.selectorText.includes(':hover') &&
      /display|visibility|pointer-events|z-index|transform|height/.test(rule.style.cssText)
    )
      return !!element.closest(rule.selectorText.replace(/:hover/g, ':is(*)').replace(/&/g, '*'));
    return 'cssRules' in rule && [...(rule as CSSGroupingRule).cssRules].some(shows);
  };
  return [...document.styleSheets].some((sheet) => {
    try {
      return [...sheet.cssRules].some(shows);
    } catch {
      // Another origin's rules cannot be read.
      return false;
    }
  });
}

/** A fast replay runs ahead of these, so a screen may still be fading that was long gone live. */
const isAnythingMoving = (): boolean =>
  document
    .getAnimations()
    .some(
      ({ effect }) =>
        Number(effect?.getComputedTiming().endTime) < Infinity &&
        effect?.getComputedTiming().progress !== 1,
    );

/** False if the element is now hidden or covered, so that the taped press would miss it. In doubt it is true. */
export function isInReach(
  element: Element,
  { clientX, clientY, offsetX, offsetY }: Fields,
): boolean {
  if (
    element === document.documentElement ||
    element === document.body ||
    document.pointerLockElement
  )
    return true;
  const { left, top, width, height } = element.getBoundingClientRect();
  // Other fonts move the element a little, so the taped point alone would not do.
  const points = [
    [Number(clientX), Number(clientY)],
    [left + Number(offsetX), top + Number(offsetY)],
    [left + width / 2, top + height / 2],
  ];
  const root = element.getRootNode() as Document;
  const isHit = ([x, y]: number[]): boolean => {
    const hit = root
      .elementsFromPoint(x || 0, y || 0)
      .find(({ localName }) => localName !== OVERLAY_TAG);
    return hit ? element.contains(hit) : width > 0;
  };
  return points.some(isHit) || isAnythingMoving() || mayShowOnHover(element);
}
