import { Observable } from 'rxjs';
import { listen, windowOf } from './dom.js';

/** Emits when the page is closed or left, which is the last chance to save. */
export function pageQuit(target?: Window): Observable<void> {
  return new Observable<void>((subscriber) => {
    listen(subscriber, windowOf(target), 'pagehide', () => subscriber.next());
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
