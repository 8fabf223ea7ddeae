import { IMPORT_HOOK, type PageParts } from '../page-parts.js';
import { shortUrl } from '../urls.js';

type Import = (specifier: unknown, options: unknown) => Promise<unknown>;

/** `import()` cannot be wrapped, so the tools rewrite it to call this hook. Code that arrives another way is named. */
export function takeOverImports({ page, loads }: PageParts): void {
  const { natives } = page;
  let busy = 0;
  let lastEnd = 0;

  const hook =
    (real: Import): Import =>
    (specifier, options) =>
      new Promise((resolve) =>
        loads.code(
          `import ${String(specifier).replace(/^(data:|blob:).*|\?.*|\/\/[^/]*/gs, '$1')}`,
          (load) => {
            busy++;
            const module = real(specifier, options).finally(() => {
              busy--;
              lastEnd = natives.now();
              loads.ran(load);
            });
            resolve(loads.settle(load, module));
          },
        ),
      );
  Reflect.set(globalThis, IMPORT_HOOK, hook);

  let parsedAt = Infinity;
  natives.listen(window, 'DOMContentLoaded', () => (parsedAt = natives.now()));
  new PerformanceObserver((list) => {
    for (const {
      name,
      initiatorType,
      startTime,
      responseEnd,
    } of list.getEntries() as PerformanceResourceTiming[]) {
      const isLate = initiatorType === 'script' && responseEnd > parsedAt;
      const isOurs =
        busy > 0 || startTime < lastEnd || loads.countOf(`script ${shortUrl(name)}`) > 0;
      // A dev server loads a changed stylesheet as a module.
      if (isLate && !isOurs && !/\.(css|scss|sass|less|styl)\b|[?&]type=style/.test(name))
        page.uses(`a late script, ${shortUrl(name)}`);
    }
  }).observe({ type: 'resource' });
}
