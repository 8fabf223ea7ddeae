import { Observable } from 'rxjs';
import { check } from '../core/support/check.js';
import type { Control, StickControl } from '../core/controls/controls.js';
import {
  cancelInput,
  lengthOf,
  planarInput,
  type RawInput,
  type Vector,
} from '../core/events/events.js';
import { roundLevel } from '../core/hardware/pad-levels.js';
import { windowOf } from './dom.js';
import { trackFingers } from './fingers.js';
import { positionOf, type PointerOptions } from './pointer-position.js';

const ending = (rest: RawInput, isCancelled: boolean): RawInput =>
  isCancelled ? cancelInput(rest, 'blur') : rest;

/**
 * Each finger as a button and a position: `Touch0` and `Touch0Position`, `Touch1` and so on. A
 * finger takes the lowest free number. An element as target stops scrolling under the finger.
 */
export function touches(options: PointerOptions = {}): Observable<RawInput> {
  return new Observable<RawInput>((subscriber) => {
    const view = windowOf(options.target);
    const taken = new Set<number>();
    trackFingers(subscriber, options.target, ({ pointerType }) => {
      if (pointerType !== 'touch') return undefined;
      let slot = 0;
      while (taken.has(slot)) slot++;
      taken.add(slot);
      const control = `Touch${slot}` as const;
      let last: Vector | undefined;
      return {
        move(event): void {
          const isFirst = !last;
          const position = positionOf(event, view, options);
          if (!position || (position.x === last?.x && position.y === last.y)) return;
          last = position;
          subscriber.next(planarInput('touch', `${control}Position`, position.x, position.y));
          if (isFirst) subscriber.next({ device: 'touch', control, value: 1 });
        },
        lift(isCancelled): void {
          taken.delete(slot);
          if (last) subscriber.next(ending({ device: 'touch', control, value: 0 }, isCancelled));
        },
      };
    });
  });
}

/** Makes an element a button that sends `control` from the device `'touch'`. A mouse works it too. */
export function touchButton(
  element: HTMLElement | SVGElement,
  control: Control,
): Observable<RawInput> {
  return new Observable<RawInput>((subscriber) => {
    let count = 0;
    trackFingers(subscriber, element, ({ button }) => {
      if (button > 0) return undefined;
      let isCounted = false;
      return {
        move(): void {
          if (isCounted) return;
          isCounted = true;
          if (count++ === 0) subscriber.next({ device: 'touch', control, value: 1 });
        },
        lift(isCancelled): void {
          if (--count === 0)
            subscriber.next(ending({ device: 'touch', control, value: 0 }, isCancelled));
        },
      };
    });
  });
}

export interface TouchStickOptions {
  /** The distance of full tilt, in CSS pixels. Default: half the element's shorter side. */
  readonly radius?: number;
  /** Centres the stick where the finger lands, not on the element. Default: false. */
  readonly floating?: boolean;
}

/** Makes an element a stick that sends `control` from the device `'touch'`. A mouse works it too. */
export function touchStick(
  element: HTMLElement | SVGElement,
  control: StickControl,
  { radius, floating = false }: TouchStickOptions = {},
): Observable<RawInput> {
  check(radius === undefined || radius > 0, 'touchStick: radius', 'above 0', radius);
  return new Observable<RawInput>((subscriber) => {
    let isTaken = false;
    trackFingers(subscriber, element, (landing) => {
      if (isTaken || landing.button > 0) return undefined;
      isTaken = true;
      const box = element.getBoundingClientRect();
      const centreX = floating ? landing.clientX : box.left + box.width / 2;
      const centreY = floating ? landing.clientY : box.top + box.height / 2;
      const fullTilt = radius ?? Math.min(box.width, box.height) / 2;
      const rest = planarInput('touch', control, 0, 0);
      let last = rest;
      return {
        move({ clientX, clientY }): void {
          const reach = Math.max(fullTilt, lengthOf(clientX - centreX, clientY - centreY));
          const x = roundLevel((clientX - centreX) / reach);
          const y = roundLevel((clientY - centreY) / reach);
          if (!Number.isFinite(x + y) || (x === last.x && y === last.y)) return;
          subscriber.next((last = planarInput('touch', control, x, y)));
        },
        lift(isCancelled): void {
          isTaken = false;
          if (last.value) subscriber.next(ending(rest, isCancelled));
        },
      };
    });
  });
}
