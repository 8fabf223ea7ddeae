import type { PageParts } from '../page-parts.js';
import { patchGetter, patchMethod, prototypeOf } from '../patch.js';
import { nodeAt, pathOf } from '../targets.js';

/** Pointer lock, pointer capture and full screen need a real player, so a replay only reports them. */
export function takeOverPointerLock({ page, loads }: PageParts): void {
  for (const key of ['pointerLockElement', 'fullscreenElement', 'webkitFullscreenElement'])
    patchGetter(Document.prototype, key, (_, real) => {
      const path = page.values.scalar(key, undefined, () => pathOf(real()));
      return page.replay ? (path && nodeAt(String(path))) || null : real();
    });

  const requests = [
    [Element.prototype, 'requestPointerLock'],
    [Element.prototype, 'requestFullscreen'],
    [Element.prototype, 'webkitRequestFullscreen'],
    [Document.prototype, 'exitFullscreen'],
    [prototypeOf('ScreenOrientation'), 'lock'],
    [prototypeOf('Clipboard'), 'writeText'],
    [Navigator.prototype, 'share'],
  ] as const;
  for (const [owner, key] of requests)
    patchMethod(owner, key, (self, args, real) =>
      loads.permission(key, () => real.apply(self, args)),
    );

  // The browser throws for a pointer that is not really down, as a taped one is not, even after a hand-over.
  for (const key of ['setPointerCapture', 'releasePointerCapture'])
    patchMethod(Element.prototype, key, (self, args, real) => {
      if (!page.replay && page.isLive) real.apply(self, args);
    });
  patchMethod(Element.prototype, 'hasPointerCapture', (self, args, real) =>
    page.values.scalar('hasPointerCapture', undefined, () => real.apply(self, args)),
  );
}
