import type { PageParts } from '../page-parts.js';
import { patchGetter } from '../patch.js';

/** The window's `load` comes when the images have, so it is a load like theirs. */
export function takeOverWindowLoad({ page, loads }: PageParts): void {
  if (document.readyState === 'complete') return;
  const { natives } = page;
  const load = loads.start('window');
  let isDelivered = false;
  const realState = (): unknown => Reflect.get(Document.prototype, 'readyState', document);
  patchGetter(document, 'readyState', (_, real) =>
    real() === 'complete' && !isDelivered ? 'interactive' : real(),
  );

  function deliver(): void {
    isDelivered = true;
    document.dispatchEvent(new Event('readystatechange'));
    window.dispatchEvent(Object.defineProperty(new Event('load'), 'target', { value: document }));
  }

  function hold(event: Event): void {
    if (!event.isTrusted || event.target !== document || realState() !== 'complete') return;
    event.stopImmediatePropagation();
    if (event.type !== 'load') return;
    // The images are still being hashed, and the page expects to hear of them first.
    const finish = (): void => {
      const isWaiting = images.some((image) => !image.deliver && loads.isPending(image));
      if (isWaiting && natives.now() < deadline) natives.setTimeout(finish, 4);
      else loads.finish(load, deliver);
    };
    const images = [...loads.pending.values()].filter(({ name }) => /^(image|element) /.test(name));
    const deadline = natives.now() + 1000;
    finish();
  }
  for (const type of ['readystatechange', 'load']) natives.listen(window, type, hold, true);
}
