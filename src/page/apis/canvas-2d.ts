import { HASH_SEED, mixText } from '../../core/support/fnv.js';
import { pick } from '../event-fields.js';
import type { PageParts } from '../page-parts.js';
import { patchMethod, patchSetter, prototypeOf, watchMethod } from '../patch.js';

const CONTEXTS = ['CanvasRenderingContext2D', 'OffscreenCanvasRenderingContext2D'];
const QUERIES = /^(constructor|get|is|measureText|createImageData)/;
const METRICS = [
  'width',
  ...['Left', 'Right', 'Ascent', 'Descent'].map((side) => `actualBoundingBox${side}`),
  ...['Ascent', 'Descent'].map((side) => `fontBoundingBox${side}`),
];

/** Hashes what is drawn. Nothing is skipped in a replay, since a 2D canvas keeps what it was once given. */
export function takeOverCanvas2d({ page }: PageParts): void {
  const { drawCalls, values } = page;
  for (const prototype of [...CONTEXTS, 'Path2D', 'CanvasGradient'].map(prototypeOf))
    for (const key of Object.getOwnPropertyNames(prototype ?? {})) {
      if (QUERIES.test(key)) continue;
      const call = mixText(HASH_SEED, key);
      watchMethod(prototype, key, (context, args) => drawCalls.add(call, context, args));
      patchSetter(prototype, key, (context, value, real) => {
        drawCalls.add(call, context, [value]);
        real(value);
      });
    }

  // Fonts differ between machines, and games place their text by these.
  for (const name of CONTEXTS)
    patchMethod<CanvasRenderingContext2D>(
      prototypeOf(name),
      'measureText',
      (context, args, real) => {
        const key = mixText(mixText(HASH_SEED, context.font), String(args[0]));
        const measured = real.apply(context, args) as TextMetrics;
        const taped = values
          .cell('measureText', key)
          .read(() => ({ value: 0, ...pick(measured, METRICS) }));
        if (page.replay)
          for (const field of METRICS)
            Object.defineProperty(measured, field, { value: taped[field] });
        return measured;
      },
    );
}
