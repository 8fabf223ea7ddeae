import type { Subscription } from 'rxjs';
import { elementOf, listen } from '../devices/dom.js';
import { isTextField, usesKey } from '../devices/page-controls.js';

/**
 * Reports the key presses that never became raw input. Call what it returns with each press that
 * did.
 */
export function watchMissedKeys(
  owner: Subscription,
  view: Window,
  report: (control: string, reason: string) => void,
): (control: string) => void {
  const heardAt = new Map<string, number>();
  listen(owner, view, 'keydown', (event: KeyboardEvent) => {
    if (event.repeat || !event.code) return;
    const element = elementOf(event);
    const isSecret = (element as HTMLInputElement | null)?.type === 'password';
    const reason = isTextField(element)
      ? 'typed into a field'
      : element && usesKey(element, event.code, event.key, false)
        ? 'used by the control that has the focus'
        : 'never reached the game: is the focus in its keyboard target?';
    // The game's listener may run before or after this one.
    view.setTimeout(() => {
      const isHeard = (heardAt.get(event.code) ?? -1) >= event.timeStamp;
      if (!isHeard) report(isSecret ? 'A key' : event.code, reason);
    });
  });
  return (control) => void heardAt.set(control, view.performance.now());
}
