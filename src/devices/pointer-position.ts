import type { Vector } from '../core/events/events.js';
import { parentOf, type Ignored, type InputTarget } from './dom.js';

export interface PointerOptions {
  /** Presses start here, and positions count from its content's top left corner. Default: the window. */
  readonly target?: InputTarget;
  /** Scales positions as if the target had this size. Pass a canvas to get its own pixels. */
  readonly size?: Size;
  /** Panels that keep presses and the wheel, as the page's controls always do. Default: none. */
  readonly ignore?: Ignored;
}

interface Size {
  readonly width: number;
  readonly height: number;
}

/** The combined CSS transform of the element and its ancestors. */
function transformOf(element: Element): DOMMatrix {
  let matrix = new DOMMatrix();
  for (let node: Element | undefined = element; node; node = parentOf(node)) {
    const { rotate, scale, transform } = getComputedStyle(node);
    const rotation = rotate.split(' ');
    const axis = rotation.length > 2 ? '3d' : rotation.length > 1 ? rotation.shift() : '';
    const steps = [
      `rotate${axis}(${rotation.join()})`,
      `scale(${scale.split(' ', 2).join()})`,
      transform,
    ];
    const own = steps.filter((step) => !/none|\(\)/.test(step)).join(' ');
    if (own) matrix = new DOMMatrix(own).multiply(matrix);
    // The top layer is not transformed with its ancestors.
    if (node.matches(':fullscreen,:modal')) break;
  }
  return matrix;
}

/** A point in the element's own CSS pixels, from the top left of its content, and that content's size. */
export function pointIn(element: Element, { clientX, clientY }: MouseEvent): Vector & Size {
  const style = getComputedStyle(element);
  const pixels = (name: string): number => parseFloat(style.getPropertyValue(name));
  const [left, right, top, bottom] = ['left', 'right', 'top', 'bottom'].map(
    (side) => pixels(`padding-${side}`) + pixels(`border-${side}-width`),
  );
  const box = element.getBoundingClientRect();
  const outer = (name: keyof Size, edges: number): number =>
    pixels(name) + (style.boxSizing === 'border-box' ? 0 : edges) || box[name];
  const [width, height] = [outer('width', left + right), outer('height', top + bottom)];
  const content = { width: width - left - right, height: height - top - bottom };
  const { a, b, c, d, is2D } = transformOf(element);
  if (!is2D) {
    // Only the browser knows the perspective. An event dispatched on the element gets its offsets.
    const probe = new PointerEvent('marblepad-probe', { clientX, clientY });
    element.dispatchEvent(probe);
    const [x, y] = [probe.offsetX - pixels('padding-left'), probe.offsetY - pixels('padding-top')];
    return { x, y, ...content };
  }
  // The box on the screen has the element's centre, and its size reveals any zoom.
  const zoom = box.width / (Math.abs(a) * width + Math.abs(c) * height);
  const divisor = (a * d - b * c) * (Math.abs(zoom - 1) < 0.001 ? 1 : zoom);
  const [x, y] = [clientX - box.left - box.width / 2, clientY - box.top - box.height / 2];
  return {
    x: (d * x - c * y) / divisor + width / 2 - left,
    y: (a * y - b * x) / divisor + height / 2 - top,
    ...content,
  };
}

/** The same within a canvas's bitmap, which `object-fit` scales and moves, as in fullscreen. */
function pointInBitmap(element: Element, event: MouseEvent): Vector & Size {
  const point = pointIn(element, event);
  const { objectFit: fit, objectPosition } = getComputedStyle(element);
  if (fit === 'fill' || element.tagName !== 'CANVAS') return point;
  const canvas = element as HTMLCanvasElement;
  const ratios = [point.width / canvas.width, point.height / canvas.height];
  const maxScale = fit === 'contain' ? Infinity : 1;
  const scale =
    fit === 'cover' ? Math.max(...ratios) : fit === 'none' ? 1 : Math.min(...ratios, maxScale);
  const [width, height] = [canvas.width * scale, canvas.height * scale];
  const places = objectPosition.replace(/- /g, '-').match(/calc\(.*?\)|\S+/g) ?? [];
  const [left, top] = places.map((place, axis) => {
    const amount = (unit: string): number => Number(RegExp(`[-\\d.]+(?=${unit})`).exec(place));
    const spare = axis ? point.height - height : point.width - width;
    return amount('px') + (amount('%') / 100) * spare;
  });
  return { x: point.x - left, y: point.y - top, width, height };
}

/** Undefined where the event has no usable position. */
export function positionOf(
  event: MouseEvent,
  view: Window,
  { target, size }: PointerOptions,
): Vector | undefined {
  const point =
    target && target !== view
      ? pointInBitmap(target as Element, event)
      : { x: event.clientX, y: event.clientY, width: view.innerWidth, height: view.innerHeight };
  const x = point.x * (size ? size.width / point.width : 1);
  const y = point.y * (size ? size.height / point.height : 1);
  return Number.isFinite(x + y) ? { x, y } : undefined;
}
