import { AnimationClock, endOf } from '../animation-clock.js';
import type { PageParts } from '../page-parts.js';
import { patchGetter, watchMethod } from '../patch.js';

const MOST_ALIGNED = 16;

/** A game may read where an animation has moved an element. A replay first puts the animation where it was live. */
function alignAtReads({ page }: PageParts): void {
  const clock = new AnimationClock(page);
  const [count, time] = ['animations', 'animationTime'].map((name) => page.values.cell(name));
  count.startAt({ value: 0 });
  function align(element: unknown): void {
    if (!(element instanceof Element) || page.values.isUnseen) return;
    const running = element.getAnimations().filter(({ playState }) => playState === 'running');
    const taped = Math.min(
      Number(count.read(() => ({ value: running.length })).value),
      MOST_ALIGNED,
    );
    for (let index = 0; index < taped; index++) {
      const animation = running.at(index);
      const { value } = time.read(() => ({ value: Number(animation?.currentTime) || 0 }));
      if (page.replay && animation) clock.seek(animation, Number(value));
    }
    if (!page.replay || taped > 0) return;
    for (const animation of running)
      if (endOf(animation) < Infinity) clock.seek(animation, endOf(animation));
  }
  watchMethod(window, 'getComputedStyle', (_, [element]) => align(element));
  watchMethod(Element.prototype, 'getBoundingClientRect', align);
  for (const key of ['offsetLeft', 'offsetTop'])
    patchGetter(HTMLElement.prototype, key, (element, real) => {
      align(element);
      return real();
    });
}

/** Live, an animation runs on real time, so the page hears of its end from the tape. */
export function takeOverAnimations(parts: PageParts): void {
  const { page, loads, gate } = parts;
  alignAtReads(parts);
  watchMethod(Element.prototype, 'animate', (_, args) =>
    page.drawCalls.addText(JSON.stringify(args)),
  );
  gate.guardClass(Animation.prototype, 'animation', ['finish', 'cancel']);
  gate.preparers.push(({ type }, [, place]) => {
    const animation = page.replay && type === 'finish' && gate.targets.find(place);
    if (
      animation instanceof Animation &&
      animation.playState === 'running' &&
      animation.playbackRate
    )
      animation.finish();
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
