import { hashOfBytes } from '../hashing.js';
import type { Load } from '../loads.js';
import type { PageParts } from '../page-parts.js';
import { patchGetter, patchMethod, patchSetter } from '../patch.js';
import { shortUrl } from '../urls.js';

/** The load of an element that the page never asked for by script, such as an `<img>` in its HTML. */
export const ELEMENT_LOAD = 'element ';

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

  /** An image's bytes, from the cache. Another origin's cannot be read. */
  async function hashOf(element: EventTarget): Promise<number | undefined> {
    if (!(element instanceof HTMLImageElement) || !element.src.startsWith(`${location.origin}/`))
      return undefined;
    return natives
      .fetch(element.src, { cache: 'force-cache' })
      .then(natives.bodyOf)
      .then(hashOfBytes, () => undefined);
  }

  function onEnd(event: Event): void {
    const element = event.target;
    if (!event.isTrusted || !(element instanceof Element) || element instanceof HTMLMediaElement)
      return;
    const isScript = element instanceof HTMLScriptElement;
    // The scripts in the HTML run in order, before the first entry.
    if (isScript && !loading.has(element)) return;
    event.stopImmediatePropagation();
    const url = element.getAttribute('src') ?? element.getAttribute('href') ?? '';
    const load = loading.get(element) ?? loads.start(ELEMENT_LOAD + shortUrl(url));
    const deliver = (): void => {
      if (loading.get(element) === load) loading.delete(element);
      element.dispatchEvent(new Event(event.type));
    };
    if (isScript) loads.ran(load);
    if (event.type === 'error') loads.finish(load, deliver, { error: 'error' });
    else void hashOf(element).then((hash) => loads.finish(load, deliver, { hash }));
  }

  const listen = (target: EventTarget): void =>
    ENDS.forEach((type) => natives.listen(target, type, onEnd, true));
  listen(document);

  patchSource(HTMLImageElement.prototype, (image, url, set) => {
    const earlier = loading.get(image);
    if (earlier) loads.cancel(earlier);
    loading.set(image, loads.start(`image ${shortUrl(url)}`));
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
