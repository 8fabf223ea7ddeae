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

/** An animation may be a frame or two from where it was live, which can decide what a press hits. */
const isMoving = (elements: readonly Element[]): boolean =>
  document.getAnimations().some((animation) => {
    const { target } = animation.effect as KeyframeEffect;
    return (
      animation.playState === 'running' && elements.some((element) => target?.contains(element))
    );
  });

/** A scroll is taped a frame after it happens, and so may come after the press that it made possible. */
function mayScrollIntoView(element: Element, box: DOMRect): boolean {
  for (let inner: Element | null = element; inner; inner = inner.parentElement) {
    const { position, overflow } = getComputedStyle(inner);
    const scrolls = inner !== element && /auto|scroll/.test(overflow);
    if (
      scrolls &&
      (inner.scrollHeight > inner.clientHeight || inner.scrollWidth > inner.clientWidth)
    )
      return true;
    if (position === 'fixed') return false;
  }
  const isBeyond = box.bottom > innerHeight || box.right > innerWidth;
  return (
    isBeyond ||
    (box.top < 0 && box.bottom + scrollY > 0) ||
    (box.left < 0 && box.right + scrollX > 0)
  );
}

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
  const box = element.getBoundingClientRect();
  const { left, top, width, height } = box;
  // Other fonts move the element a little, so the taped point alone would not do.
  const points = [
    [Number(clientX), Number(clientY)],
    [left + Number(offsetX), top + Number(offsetY)],
    [left + width / 2, top + height / 2],
  ];
  const root = element.getRootNode() as Document;
  const hits = points.flatMap(
    ([x, y]) =>
      root.elementsFromPoint(x || 0, y || 0).find(({ localName }) => localName !== OVERLAY_TAG) ??
      [],
  );
  return (
    hits.some((hit) => element.contains(hit)) ||
    isMoving([element, ...hits]) ||
    (width > 0 && mayScrollIntoView(element, box)) ||
    mayShowOnHover(element)
  );
}
