import type { PageParts } from '../page-parts.js';
import { patchGetter, patchMethod, prototypeOf } from '../patch.js';

/** Sizes, focus, media queries and the browser's own dialogs, which a replay reads from the tape. */
export function takeOverWindowState({ page, gate }: PageParts): void {
  const { values } = page;
  const getters = [
    ['window', window, 'innerWidth innerHeight outerWidth outerHeight devicePixelRatio'],
    ['screen', Screen.prototype, 'width height availWidth availHeight'],
    ['viewport', prototypeOf('VisualViewport'), 'width height scale'],
    ['orientation', prototypeOf('ScreenOrientation'), 'type angle'],
    ['document', Document.prototype, 'hidden visibilityState webkitHidden webkitVisibilityState'],
    ['navigator', Navigator.prototype, 'onLine hardwareConcurrency maxTouchPoints'],
  ] as const;
  for (const [name, owner, keys] of getters)
    for (const key of keys.split(' '))
      patchGetter(owner, key, (_, real) => values.scalar(name, key, real));
  patchMethod(Document.prototype, 'hasFocus', (self, _, real) =>
    values.scalar('document', 'hasFocus', () => real.call(self)),
  );

  patchGetter<MediaQueryList>(MediaQueryList.prototype, 'matches', (query, real) =>
    values.scalar('matchMedia', query.media, real),
  );
  gate.guardClass(MediaQueryList.prototype, 'query', ['change']);
  patchMethod<MediaQueryList>(MediaQueryList.prototype, 'addListener', (query, [listener]) =>
    query.addEventListener('change', listener as EventListener),
  );

  for (const key of ['alert', 'confirm', 'prompt'])
    patchMethod(window, key, (_, args, real) => {
      page.drawCalls.addText(`${key} ${String(args[0])}`);
      const answer = values.scalar(key, undefined, () => real.apply(window, args));
      return key === 'alert' ? undefined : answer;
    });
}
