import type { Subscription } from 'rxjs';
import { hidesTyping } from '../devices/closed-roots.js';
import { elementOf, listen } from '../devices/dom.js';
import { isSecretField, isTextField, usesKey } from '../devices/page-controls.js';

function reasonAt(element: HTMLElement | null, event: KeyboardEvent): string | undefined {
  if (isTextField(element)) return 'typed into a field';
  if (element && hidesTyping(element))
    return "typed into a closed shadow root: if the game is in there, name the game's element";
  return element && usesKey(element, event, false)
    ? 'used by the control that has the focus'
    : undefined;
}

/**
 * Reports the key presses that never became raw input. Call what it returns with each press that
 * did. `otherwise` is the reason for a key that nothing on the page has used.
 */
export function watchMissedKeys(
  owner: Subscription,
  view: Window,
  otherwise: string,
  report: (control: string, reason: string) => void,
): (control: string) => void {
  const heardAt = new Map<string, number>();
  listen(owner, view, 'keydown', (event: KeyboardEvent) => {
    if (event.repeat || !event.code) return;
    const target = elementOf(event);
    const element = target?.nodeType === 1 ? target : null;
    const isSecret = !!element && (isSecretField(element) || hidesTyping(element));
    const reason = reasonAt(element, event) ?? otherwise;
    // The game's listener may run before or after this one.
    view.setTimeout(() => {
      const isHeard = (heardAt.get(event.code) ?? -1) >= event.timeStamp;
      if (!isHeard) report(isSecret ? 'A key' : event.code, reason);
    });
  });
  return (control) => heardAt.set(control, view.performance.now());
}
