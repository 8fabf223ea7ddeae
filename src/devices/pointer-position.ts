import type { Vector } from '../core/events/events.js';
import type { InputTarget } from './dom.js';

export interface PointerOptions {
  /** Presses start here, and positions count from its top left corner. Default: the window. */
  readonly target?: InputTarget;
  /** Scales positions as if the target had this size. Pass a canvas to get its own pixels. */
  readonly size?: { readonly width: number; readonly height: number };
}

/** Undefined where the event has no usable position. */
export function positionOf(
  { clientX, clientY }: MouseEvent,
  view: Window,
  { target, size }: PointerOptions,
): Vector | undefined {
  const box =
    target && target !== view
      ? (target as Element).getBoundingClientRect()
      : { left: 0, top: 0, width: view.innerWidth, height: view.innerHeight };
  const x = (clientX - box.left) * (size ? size.width / box.width : 1);
  const y = (clientY - box.top) * (size ? size.height / box.height : 1);
  return Number.isFinite(x + y) ? { x, y } : undefined;
}
