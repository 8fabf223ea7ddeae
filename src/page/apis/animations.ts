import type { PageParts } from '../page-parts.js';
import { patchGetter, watchMethod } from '../patch.js';

const NOT_ANIMATED = -1;

/** A game may read where an animation has moved an element. A replay first puts the animation where it was live. */
function alignAtReads({ page }: PageParts): void {
  const cell = page.values.cell('animationTime');
  cell.startAt({ value: NOT_ANIMATED });
  const held = new Set<Animation>();
  function align(element: unknown): void {
    if (!(element instanceof Element) || page.values.isUnseen) return;
    const [animation] = element.getAnimations();
    const { value } = cell.read(() => ({
      value: animation ? Number(animation.currentTime) : NOT_ANIMATED,
    }));
    if (!page.replay || !animation) return;
    const end = Number(animation.effect?.getComputedTiming().endTime);
    if (value === NOT_ANIMATED && end === Infinity) return;
    // A rate of 0 stops it, and unlike `pause` leaves `animation-play-state` in charge.
    if (animation.playbackRate === 1) held.add(Object.assign(animation, { playbackRate: 0 }));
    animation.currentTime = value === NOT_ANIMATED ? end : Number(value);
  }
  watchMethod(window, 'getComputedStyle', (_, [element]) => align(element));
  watchMethod(Element.prototype, 'getBoundingClientRect', align);
  for (const key of ['offsetLeft', 'offsetTop'])
    patchGetter(HTMLElement.prototype, key, (element, real) => {
      align(element);
      return real();
    });
  page.handOvers.subscribe(() => held.forEach((animation) => (animation.playbackRate = 1)));
}

/** An animation runs on real time, so the page hears of its end from the tape. */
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
