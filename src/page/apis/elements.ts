import { hashOfAnswer } from '../hashing.js';
import { keyOf, type Load } from '../loads.js';
import type { PageParts } from '../page-parts.js';
import { patchGetter, patchMethod, patchSetter } from '../patch.js';
import { shortUrl, sourceName } from '../urls.js';

/** The load of an element that the page never asked for by script, such as an `<img>` in its HTML. */
export const ELEMENT_LOAD = 'element ';

export const elementLoadName = (element: Element): string =>
  ELEMENT_LOAD + shortUrl(element.getAttribute('src') ?? element.getAttribute('href') ?? '');

/** The load that only fingerprints a file. The page hears nothing of it. */
export const BYTES_LOAD = 'bytes ';

const ENDS = ['load', 'error'];

/** Calls `onSource` in place of setting `src`, whether as a property or as an attribute. */
function patchSource<Self extends Element>(
  prototype: Self,
  onSource: (element: Self, url: string, set: () => void) => void,
): void {
  patchSetter<Self>(prototype, 'src', (element, url, real) =>
    onSource(element, String(url), () => real(url)),
  );
  patchMethod<Self>(prototype, 'setAttribute', (element, args, real) => {
    const set = (): void => void real.apply(element, args);
    if (String(args[0]).toLowerCase() === 'src') onSource(element, String(args[1]), set);
    else set();
  });
}

/** Images, scripts and stylesheets, whose `load` and `error` events are held until their turn. */
export function takeOverElements({ page, loads }: PageParts): void {
  const { natives, values } = page;
  const loading = new WeakMap<EventTarget, Load>();

  /** Asks again for an image or a stylesheet, to put its hash on the tape. Another origin's cannot be read. */
  function checkBytes(element: Element): void {
    const isSheet = element instanceof HTMLLinkElement && element.relList.contains('stylesheet');
    const url = isSheet ? element.href : element instanceof HTMLImageElement && element.src;
    if (!url || !url.startsWith(`${location.origin}/`)) return;
    const name = BYTES_LOAD + shortUrl(url);
    if (loads.countOf(name) > 0) return;
    // A player's browser asks only its cache.
    const cache = page.isShipped ? 'only-if-cached' : 'force-cache';
    const headers = { accept: isSheet ? 'text/css' : '*/*' };
    const answer = natives.fetch(url, { cache, headers, mode: 'same-origin' });
    const hash = answer.then(natives.bodyOf).then(hashOfAnswer, () => undefined);
    void loads.promise(name, hash, (hash) => ({ hash }));
  }

  function onEnd(event: Event): void {
    const { target: element, type } = event;
    if (!event.isTrusted || !(element instanceof Element) || element instanceof HTMLMediaElement)
      return;
    const isScript = element instanceof HTMLScriptElement;
    const asked = loading.get(element);
    // The scripts in the HTML run in order, before the first entry. Only a failure is of interest.
    const isParsed = isScript && !asked;
    if (isParsed && type === 'load') return;
    if (!isParsed) event.stopImmediatePropagation();
    const load = asked ?? loads.start(elementLoadName(element));
    const deliver = (): void => {
      if (loading.get(element) === load) loading.delete(element);
      if (type === 'load') checkBytes(element);
      if (!isParsed) element.dispatchEvent(new Event(type));
    };
    if (isScript && asked) loads.ran(load);
    loads.finish(load, deliver, type === 'error' ? { error: 'error' } : {});
  }

  const listen = (target: EventTarget): void =>
    ENDS.forEach((type) => natives.listen(target, type, onEnd, true));
  listen(document);

  patchSource(HTMLImageElement.prototype, (image, url, set) => {
    const earlier = loading.get(image);
    if (earlier) loads.cancel(earlier);
    const load = loads.start(`image ${shortUrl(url)}`);
    loading.set(image, load);
    page.drawCalls.label(image, url.startsWith('blob:') ? keyOf(load) : sourceName(url));
    listen(image);
    set();
  });
  // A cached image is there at once, and games draw it without waiting.
  for (const key of ['complete', 'naturalWidth', 'naturalHeight', 'width', 'height'])
    patchGetter(HTMLImageElement.prototype, key, (image: EventTarget, real) => {
      const name = loading.get(image)?.name;
      return name ? values.scalar(`image.${key}`, name, real) : real();
    });

  // A script with no source waits until it is given one, which is how a replay holds it back.
  const withheld = new WeakMap<object, string>();
  patchSource(HTMLScriptElement.prototype, (script, url, set) => {
    withheld.set(script, url);
    listen(script);
    loads.code(`script ${shortUrl(url)}`, (load) => {
      withheld.delete(script);
      loading.set(script, load);
      set();
    });
  });
  patchGetter(HTMLScriptElement.prototype, 'src', (script, real) =>
    withheld.has(script) ? new URL(withheld.get(script)!, document.baseURI).href : real(),
  );
}
