import type { Load } from '../loads.js';
import { IMPORT_HOOK, type PageParts } from '../page-parts.js';
import { shortUrl } from '../urls.js';

type Import = (specifier: unknown, options: unknown) => Promise<unknown>;

/** A specifier is relative to its module and not to the page, so it keeps its path as it is. */
const shortSpecifier = (specifier: unknown): string =>
  String(specifier).replace(/^(data:|blob:).*|\?.*|^(?:https?:)?\/\/[^/]*/gs, '$1');

/** `import()` cannot be wrapped, so the tools rewrite it to call this hook. Code that arrives another way is named. */
export function takeOverImports({ page, loads }: PageParts): void {
  const { natives } = page;
  let hasHook = false;
  let busy = 0;
  let lastEnd = 0;

  function start(load: Load, importModule: () => Promise<unknown>): Promise<unknown> {
    busy++;
    const module = importModule().finally(() => {
      busy--;
      lastEnd = natives.now();
      loads.ran(load);
    });
    return loads.settle(load, module);
  }
  const hook =
    (real: Import): Import =>
    (specifier, options) =>
      new Promise((resolve) => {
        hasHook = true;
        loads.code(`import ${shortSpecifier(specifier)}`, (load) =>
          resolve(start(load, () => real(specifier, options))),
        );
      });
  Reflect.set(globalThis, IMPORT_HOOK, hook);

  /** Bundlers fetch an import's chunks ahead of it, with a link for each. */
  const isPreloaded = (url: string): boolean =>
    hasHook &&
    [...document.querySelectorAll<HTMLLinkElement>('link[rel=modulepreload]')].some(
      ({ href }) => href === url,
    );
  const isHeld = ({ name, startTime }: PerformanceEntry): boolean =>
    busy > 0 ||
    startTime < lastEnd ||
    loads.countOf(`script ${shortUrl(name)}`) > 0 ||
    isPreloaded(name);

  let parsedAt = Infinity;
  natives.listen(window, 'DOMContentLoaded', () => (parsedAt = natives.now()));
  new PerformanceObserver((list) => {
    for (const entry of list.getEntries() as PerformanceResourceTiming[]) {
      const isLate = entry.initiatorType === 'script' && entry.responseEnd > parsedAt;
      if (isLate && !isHeld(entry)) page.uses(`a late script (${shortUrl(entry.name)})`);
    }
  }).observe({ type: 'resource' });
}
