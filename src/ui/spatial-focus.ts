export type Heading = 'up' | 'down' | 'left' | 'right';

const FOCUSABLE =
  'a[href], button, input, select, textarea, summary, [tabindex]:not([tabindex="-1"]), [role=tab]';

export const isShown = (node: Element): boolean =>
  node.getClientRects().length > 0 &&
  !node.closest('[inert]') &&
  getComputedStyle(node).visibility === 'visible';

export const focusablesIn = (root: Element): HTMLElement[] =>
  [...root.querySelectorAll<HTMLElement>(FOCUSABLE)].filter(
    (node) =>
      isShown(node) &&
      !node.matches(
        ':disabled, details:not([open]) > :not(summary), details:not([open]) > :not(summary) *',
      ),
  );

/** How far it is to go from one box to the other that way. Infinite if it does not lie that way. */
function distance(from: DOMRect, to: DOMRect, heading: Heading): number {
  const isVertical = heading === 'up' || heading === 'down';
  const [start, end, side, otherSide] = isVertical
    ? (['top', 'bottom', 'left', 'right'] as const)
    : (['left', 'right', 'top', 'bottom'] as const);
  const ahead =
    heading === 'down' || heading === 'right' ? to[start] - from[end] : from[start] - to[end];
  const aside = Math.max(to[side] - from[otherSide], from[side] - to[otherSide], 0);
  // Sideways it stays in its row. Up and down it takes the next row, so that none is out of reach.
  if (ahead < -2 || (!isVertical && aside > 0)) return Infinity;
  return (
    1000 * Math.round(Math.max(ahead, 0) / 16) +
    aside +
    Math.abs(to[side] - from[side]) / 100 +
    ahead / 100
  );
}

/** The control to go to. Past the last row it comes round to the first. */
export function neighbourOf(
  focused: Element,
  candidates: readonly HTMLElement[],
  heading: Heading,
): HTMLElement | undefined {
  const others = candidates.filter((node) => node !== focused);
  const boxes = others.map((node) => node.getBoundingClientRect());
  const nearest = (from: DOMRect): HTMLElement | undefined => {
    const distances = boxes.map((box) => distance(from, box, heading));
    const least = Math.min(...distances);
    return least < Infinity ? others[distances.indexOf(least)] : undefined;
  };
  const box = focused.getBoundingClientRect();
  const beyond =
    heading === 'down'
      ? Math.min(...boxes.map(({ top }) => top))
      : Math.max(...boxes.map(({ bottom }) => bottom));
  const wraps = heading === 'up' || heading === 'down';
  return nearest(box) ?? (wraps ? nearest(new DOMRect(box.x, beyond, box.width, 0)) : undefined);
}

/** Moves a slider or a list by one step, and dispatches the events that a user's change would. Returns whether it is one. */
export function adjust(control: Element, by: 1 | -1): boolean {
  if (control instanceof HTMLSelectElement) {
    const usable = [...control.options].filter((option) => !option.disabled || option.selected);
    const next = usable[usable.findIndex(({ selected }) => selected) + by] as
      HTMLOptionElement | undefined;
    if (!next) return true;
    next.selected = true;
  } else if (control instanceof HTMLInputElement && control.type === 'range') {
    const { min, max, step, value } = control;
    // However fine the slider, a held direction crosses it in a few seconds.
    const stride = Math.max(Number(step || 1) || 0, (Number(max || 100) - Number(min)) / 100);
    control.valueAsNumber += by * stride;
    if (control.value === value) return true;
  } else return false;
  for (const type of ['input', 'change']) control.dispatchEvent(new Event(type, { bubbles: true }));
  return true;
}
