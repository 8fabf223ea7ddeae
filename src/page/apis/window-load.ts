import type { PageParts } from '../page-parts.js';
import { patchGetter } from '../patch.js';

export const WINDOW_LOAD = 'window';

/** The window's `load` comes when the images have, so it is a load like theirs. */
export function takeOverWindowLoad({ page, loads }: PageParts): void {
  if (document.readyState === 'complete') return;
  const load = loads.start(WINDOW_LOAD);
  let isDelivered = false;
  const isComplete = (): boolean =>
    Reflect.get(Document.prototype, 'readyState', document) === 'complete';
  patchGetter(document, 'readyState', (_, real) =>
    isComplete() && !isDelivered ? 'interactive' : real(),
  );

  function deliver(): void {
    isDelivered = true;
    document.dispatchEvent(new Event('readystatechange'));
    for (const event of [new Event('load'), new PageTransitionEvent('pageshow')])
      window.dispatchEvent(Object.defineProperty(event, 'target', { value: document }));
  }

  function hold(event: Event): void {
    if (
      !event.isTrusted ||
      event.target !== document ||
      !isComplete() ||
      (event as PageTransitionEvent).persisted
    )
      return;
    event.stopImmediatePropagation();
    if (event.type === 'load') loads.finish(load, deliver);
  }
  for (const type of ['readystatechange', 'load', 'pageshow'])
    page.natives.listen(window, type, hold, true);
}
