import { pageEvent } from '../page-events.js';
import type { PageParts } from '../page-parts.js';

/** The tape notes where the page threw, but not the message, which may quote anything. */
export function takeOverErrors({ page }: PageParts): void {
  function report(error: unknown): void {
    page.write(pageEvent('Error'));
    page.tape.flush();
    page.errors.next({ error, frame: page.frames });
  }
  const onError = (event: Event): void => {
    // The browser reports this as an error, though nothing threw.
    if (!(event instanceof ErrorEvent) || event.message.startsWith('ResizeObserver loop')) return;
    report(event.error ?? event.message);
  };
  page.natives.listen(window, 'error', onError, true);
  page.natives.listen(
    window,
    'unhandledrejection',
    (event) => report((event as PromiseRejectionEvent).reason),
    true,
  );
}
