import type { Subscription } from 'rxjs';
import { listen } from '../devices/dom.js';
import { isInTextField } from '../devices/keyboard.js';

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
    const isSecret = (event.composedPath()[0] as HTMLInputElement).type === 'password';
    const reason = isInTextField(event)
      ? 'typed into a field'
      : 'never reached the game: is the focus in its keyboard target?';
    // The game's listener may run before or after this one.
    view.setTimeout(() => {
      const isHeard = (heardAt.get(event.code) ?? -1) >= event.timeStamp;
      if (!isHeard) report(isSecret ? 'A key' : event.code, reason);
    });
  });
  return (control) => void heardAt.set(control, view.performance.now());
}
