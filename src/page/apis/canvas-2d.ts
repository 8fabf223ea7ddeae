import { HASH_SEED, mixText } from '../../core/support/fnv.js';
import { pick } from '../event-fields.js';
import type { PageParts } from '../page-parts.js';
import { patchClass, patchMethod, patchSetter, prototypeOf, watchMethod } from '../patch.js';

const CONTEXTS = ['CanvasRenderingContext2D', 'OffscreenCanvasRenderingContext2D'];
const DRAWS = [
  'clearRect',
  'fillRect',
  'strokeRect',
  'fill',
  'stroke',
  'fillText',
  'strokeText',
  'drawImage',
];
const PLACED = /Rect$|To$|Text$|^(arc|drawImage|translate)$/;
const QUERIES = /^(constructor|get|is|measureText|createImageData)/;
const METRICS = [
  'width',
  ...['Left', 'Right', 'Ascent', 'Descent'].map((side) => `actualBoundingBox${side}`),
  ...['Ascent', 'Descent'].map((side) => `fontBoundingBox${side}`),
];

function coversCanvas(context: CanvasRenderingContext2D, [x, y, width, height]: number[]): boolean {
  const { canvas } = context;
  // Most calls are for small things, and `getTransform` is slow.
  if (!(width * height * 16 >= canvas.width * canvas.height)) return false;
  const { a, b, c, d, e, f } = context.getTransform();
  const [left, top] = [a * x + e, d * y + f];
  return (
    !b &&
    !c &&
    left <= 0 &&
    top <= 0 &&
    left + a * width >= canvas.width &&
    top + d * height >= canvas.height
  );
}

/** The browser gives an opaque colour as `#rrggbb`. */
const fillsOpaquely = ({
  fillStyle,
  globalAlpha,
  globalCompositeOperation,
}: CanvasRenderingContext2D): boolean =>
  typeof fillStyle === 'string' &&
  fillStyle.startsWith('#') &&
  globalAlpha === 1 &&
  globalCompositeOperation === 'source-over';

const hasPixels = (image: unknown): boolean =>
  image instanceof HTMLImageElement
    ? image.naturalWidth > 0
    : !!(image as { width?: number } | undefined)?.width;

/** A fast replay skips what is drawn on a canvas that the page wipes in every frame. */
function skipUnseenDrawing({ page, surfaces }: PageParts): void {
  const { prototype } = CanvasRenderingContext2D;
  for (const key of DRAWS)
    patchMethod<CanvasRenderingContext2D>(prototype, key, (context, args, real) => {
      const isWipe =
        key.endsWith('Rect') && key !== 'strokeRect' && coversCanvas(context, args as number[]);
      if (isWipe && (key === 'clearRect' || fillsOpaquely(context)))
        surfaces.startBlank(context.canvas);
      // The real call throws for an image that is missing or broken, so that one is not skipped.
      const isSkipped =
        !surfaces.needsDrawing(context.canvas) &&
        (key !== 'drawImage' || page.values.unseen(() => hasPixels(args[0])));
      if (!isSkipped) real.apply(context, args);
    });
  watchMethod<CanvasRenderingContext2D>(prototype, 'getImageData', ({ canvas }) =>
    surfaces.read(canvas),
  );
  for (const key of ['toDataURL', 'toBlob'])
    watchMethod(HTMLCanvasElement.prototype, key, (canvas) => surfaces.read(canvas));
  for (const owner of [...CONTEXTS.map(prototypeOf), window])
    for (const key of ['drawImage', 'createPattern', 'createImageBitmap'])
      watchMethod(owner, key, (_, [image]) => surfaces.read(image));
}

/** Hashes what is drawn. */
export function takeOverCanvas2d(parts: PageParts): void {
  const { page } = parts;
  const { drawCalls, values } = page;
  skipUnseenDrawing(parts);
  for (const name of [...CONTEXTS, 'Path2D', 'CanvasGradient']) {
    const prototype = prototypeOf(name);
    const isContext = CONTEXTS.includes(name);
    const subjectOf = (self: object): object =>
      isContext ? (self as CanvasRenderingContext2D).canvas : self;
    for (const key of Object.getOwnPropertyNames(prototype ?? {})) {
      if (QUERIES.test(key)) continue;
      const call = mixText(HASH_SEED, key);
      const hasPlace = PLACED.test(key);
      patchMethod(prototype, key, (self, args, real) => {
        drawCalls.add(call, subjectOf(self), args);
        // The browser takes these for NaN, and draws nothing.
        if (hasPlace && (args[0] === undefined || args[1] === undefined)) drawCalls.hasNaN = true;
        const made = real.apply(self, args);
        if (typeof made === 'object' && made) drawCalls.idOf(made);
        return made;
      });
      patchSetter(prototype, key, (self, value, real) => {
        drawCalls.add(call, subjectOf(self), [value]);
        real(value);
      });
    }
  }
  patchClass('Path2D', (args, real) => {
    const path = real(args);
    drawCalls.add(0, path, args);
    return path;
  });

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
