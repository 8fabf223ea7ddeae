/**
 * A URL as a tape names it: relative to the page, so that it is the same on any port, and without
 * the query or the credentials, which may hold a token.
 */
export function shortUrl(given: unknown): string {
  const text = String(given);
  const scheme = /^(data|blob):/i.exec(text)?.[0];
  if (scheme || !URL.canParse(text, document.baseURI)) return scheme ?? '';
  const { origin, hostname, pathname } = new URL(text, document.baseURI);
  if (origin !== location.origin) return `//${hostname}${pathname}`;
  const folder = location.pathname.replace(/[^/]*$/, '');
  return pathname.startsWith(folder) ? pathname.slice(folder.length) : pathname;
}

/** The same for a hash, where a `data:` URL counts whole, since it is the picture. */
export const sourceName = (given: unknown): string =>
  /^data:/i.test(String(given)) ? String(given) : shortUrl(given);
