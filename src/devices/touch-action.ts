import { Subscription } from 'rxjs';
import type { InputTarget } from './dom.js';

/** Several sources may share an element, and the last to leave restores its style. */
const overrides = new WeakMap<Element, { count: number; readonly previous: string }>();

/** Keeps a drag on the target from scrolling, until unsubscribed. Preventing events cannot. */
export function stopPanning(target: InputTarget): Subscription {
  const element = 'nodeType' in target ? target : target.document.documentElement;
  const override = overrides.get(element) ?? { count: 0, previous: element.style.touchAction };
  overrides.set(element, override);
  override.count++;
  element.style.touchAction = 'none';
  return new Subscription(() => {
    if (--override.count > 0) return;
    overrides.delete(element);
    element.style.touchAction = override.previous;
  });
}
