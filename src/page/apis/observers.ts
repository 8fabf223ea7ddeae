import { pageEvent } from '../page-events.js';
import type { PageParts } from '../page-parts.js';
import { patchClass, type Native } from '../patch.js';
import { nodeAt, pathOf } from '../targets.js';
import { runTask } from '../timer-queue.js';

const BOXES = ['contentRect', 'boundingClientRect', 'intersectionRect', 'rootBounds'];
const SIZES = ['contentBoxSize', 'borderBoxSize', 'devicePixelContentBoxSize'];
const KEPT = [
  'target',
  'isIntersecting',
  'intersectionRatio',
  'inlineSize',
  'blockSize',
  'x',
  'y',
  'width',
  'height',
  ...BOXES,
  ...SIZES,
];

const toJson = (entries: unknown): string =>
  JSON.stringify(entries, (key, value: unknown) => (key === 'target' ? pathOf(value) : value));

/** The fields of an entry are getters of its prototype, which JSON would leave out. */
function plain(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(plain);
  if (typeof value !== 'object' || !value || value instanceof Element) return value;
  return Object.fromEntries(KEPT.map((key) => [key, plain(Reflect.get(value, key))]));
}

function fromJson(text: string): unknown[] {
  const entries = JSON.parse(text, (key, value: unknown) => {
    if (key === 'target') return nodeAt(String(value));
    return BOXES.includes(key) && value ? DOMRectReadOnly.fromRect(value) : value;
  }) as { target?: unknown }[];
  return entries.filter(({ target }) => target);
}

/** Observers of layout are called as the browser renders, which a replay does at other times. */
export function takeOverObservers({ page, gate }: PageParts): void {
  const callbacks = new WeakMap<object, Native>();
  for (const name of ['ResizeObserver', 'IntersectionObserver'])
    patchClass(name, ([callback, options], real) => {
      if (typeof callback !== 'function') return real([callback]);
      const onEntries = (entries: unknown[]): void => {
        if (page.replay) return;
        const trigger = pageEvent('Observed', {
          ...gate.targets.nameOf(observer),
          text: toJson(plain(entries)),
        });
        if (page.isLive) {
          page.begin([trigger]);
          (callback as Native).call(observer, entries, observer);
        } else page.natives.setTimeout(() => onEntries(entries), 16);
      };
      const observer = real([onEntries, options]);
      gate.targets.number(name, observer);
      callbacks.set(observer, callback as Native);
      return observer;
    });

  page.performers.set('Observed', (trigger) => {
    const observer = gate.targets.find(trigger);
    const entries = fromJson(String(trigger.text));
    page.begin([trigger]);
    if (observer && entries.length > 0)
      runTask(() => callbacks.get(observer)?.call(observer, entries, observer));
  });
}
