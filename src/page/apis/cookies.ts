import type { PageParts } from '../page-parts.js';
import { patchGetter, patchSetter } from '../patch.js';

const nameOf = (cookie: string): string => cookie.split('=')[0].trim();

function isExpired(cookie: string, now: number): boolean {
  const [, seconds] = /;\s*max-age=([^;]*)/i.exec(cookie) ?? [];
  const [, date] = /;\s*expires=([^;]*)/i.exec(cookie) ?? [];
  return seconds === undefined ? Date.parse(date) <= now : Number(seconds) <= 0;
}

/**
 * Cookies never go on a tape, so a page that reads one from before its run is not covered. Those that
 * it sets come back by themselves in a replay, which keeps them in memory and leaves the browser's alone.
 */
export function takeOverCookies({ page }: PageParts): void {
  /** By name, as `name=value`, or undefined once deleted. */
  const own = new Map<string, string | undefined>();

  patchSetter(Document.prototype, 'cookie', (_, given, real) => {
    const cookie = String(given);
    const isDeleted = page.values.unseen(() => isExpired(cookie, page.time.date));
    own.set(nameOf(cookie), isDeleted ? undefined : cookie.split(';')[0].trim());
    if (!page.isDetached) real(cookie);
  });
  patchGetter(Document.prototype, 'cookie', (_, real) => {
    const others = String(real())
      .split('; ')
      .filter((cookie) => cookie && !own.has(nameOf(cookie)));
    if (page.isDetached)
      return [...(page.uncovered.has('cookies') ? others : []), ...own.values()]
        .filter(Boolean)
        .join('; ');
    if (others.length > 0) page.uses('cookies');
    return real();
  });
}
