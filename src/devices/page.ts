import { Observable } from 'rxjs';
import { listen, windowOf } from './dom.js';

/**
 * Emits when the page is closed or left for good, which is the last chance to save. A page that
 * goes into the back/forward cache may come back, and has not quit.
 */
export function pageQuit(target?: Window): Observable<void> {
  return new Observable<void>((subscriber) => {
    listen(subscriber, windowOf(target), 'pagehide', ({ persisted }: PageTransitionEvent) => {
      if (!persisted) subscriber.next();
    });
  });
}

interface KeyboardNavigator {
  readonly keyboard?: { getLayoutMap(): Promise<Iterable<[string, string]>> };
}

/** What the player's keys type, for `displayName`. Empty where the browser does not tell. */
export async function keyboardLayout(): Promise<ReadonlyMap<string, string>> {
  try {
    return new Map(await (navigator as KeyboardNavigator).keyboard?.getLayoutMap());
  } catch {
    return new Map();
  }
}
