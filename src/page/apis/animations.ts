import type { PageParts } from '../page-parts.js';
import { patchGetter } from '../patch.js';

/** An animation runs on real time, so the page hears of its end from the tape. */
export function takeOverAnimations({ page, loads, gate }: PageParts): void {
  gate.guardClass(Animation.prototype, 'animation', ['finish', 'cancel']);
  gate.preparers.push(({ type }, [, place]) => {
    const animation = page.replay && type === 'finish' && gate.targets.find(place);
    if (animation instanceof Animation && animation.playState === 'running') animation.finish();
  });

  const promises = new WeakMap<object, Promise<unknown>>();
  for (const key of ['finished', 'ready'])
    patchGetter(Animation.prototype, key, (animation, real) => {
      const own = real() as Promise<unknown>;
      if (!promises.has(own)) {
        const taped = loads.permission(`animation ${key}`, () => own).then(() => animation);
        // As the browser's own, it is not reported when a cancelled animation rejects it.
        taped.catch(() => undefined);
        promises.set(own, taped);
      }
      return promises.get(own);
    });
}
