import { Observable, type Subscription } from 'rxjs';
import type { Control, StickControl } from '../core/controls/controls.js';
import { lengthOf, planarInput, type RawInput } from '../core/events/events.js';
import { roundLevel } from '../core/hardware/pad-levels.js';
import { check } from '../core/support/check.js';
import { releaseOrCancel, trackFingers, type Finger } from './fingers.js';
import { touchControls } from './page-pointer.js';
import { pointIn } from './pointer-position.js';
import { stopPanning } from './touch-action.js';

/** Makes the element one of the page's controls, so a press on it is not also `Touch0` or `MouseLeft`. */
function trackControl(
  owner: Subscription,
  element: HTMLElement | SVGElement,
  control: Control,
  onDown: (event: PointerEvent) => Finger | undefined,
): void {
  const count = (by: number): void => {
    touchControls.set(element, (touchControls.get(element) ?? 0) + by);
  };
  trackFingers(owner, element, (event) => (event.button > 0 ? undefined : onDown(event)));
  count(1);
  // The controls menu finds the element by this, and calls the control by its label.
  element.setAttribute('data-touch-control', control);
  owner.add(() => count(-1));
  owner.add(stopPanning(element));
}

/** Makes an element a button that sends `control` from the device `'touch'`. A mouse works it too. */
export function touchButton(
  element: HTMLElement | SVGElement,
  control: Control,
): Observable<RawInput> {
  return pressButtons([[control, element]], false);
}

/**
 * Buttons that a thumb can slide between, such as a d-pad: the one that it leaves is let go, and the
 * one that it reaches is pressed.
 */
export function touchButtons(
  buttons: Partial<Record<Control, HTMLElement | SVGElement>>,
): Observable<RawInput> {
  const entries = Object.entries(buttons) as [Control, HTMLElement][];
  for (const [control, element] of entries)
    check(!!element, `touchButtons: ${control}`, 'an element', element);
  return pressButtons(entries, true);
}

function pressButtons(
  buttons: readonly [Control, HTMLElement | SVGElement][],
  slides: boolean,
): Observable<RawInput> {
  const buttonUnder = ({ clientX, clientY }: PointerEvent): Control | undefined =>
    buttons.find(([, element]) =>
      element.contains((element.getRootNode() as Document).elementFromPoint(clientX, clientY)),
    )?.[0];

  return new Observable<RawInput>((subscriber) => {
    const counts = new Map<Control, number>();
    const count = (control: Control | undefined, by: 1 | -1, isCancelled = false): void => {
      if (!control) return;
      const value = (counts.get(control) ?? 0) + by;
      counts.set(control, value);
      if (value === Math.max(by, 0))
        subscriber.next(releaseOrCancel({ device: 'touch', control, value }, isCancelled));
    };
    for (const [first, target] of buttons) {
      trackControl(subscriber, target, first, (downEvent) => {
        let held: Control | undefined;
        return {
          move(event): void {
            const reached = slides && event !== downEvent ? buttonUnder(event) : first;
            const previous = held;
            if (reached === previous) return;
            held = reached;
            count(previous, -1);
            count(reached, 1);
          },
          lift: (isCancelled): void => count(held, -1, isCancelled),
        };
      });
    }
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
    trackControl(subscriber, element, control, (downEvent) => {
      if (isTaken) return undefined;
      isTaken = true;
      const start = pointIn(element, downEvent);
      const centre = floating ? start : { x: start.width / 2, y: start.height / 2 };
      const { offsetWidth = start.width, offsetHeight = start.height } = element as HTMLElement;
      const fullTilt = radius ?? Math.min(offsetWidth, offsetHeight) / 2;
      const rest = planarInput('touch', control, 0, 0);
      let last = rest;
      return {
        move(event): void {
          const point = pointIn(element, event);
          const reach = Math.max(fullTilt, lengthOf(point.x - centre.x, point.y - centre.y));
          const x = roundLevel((point.x - centre.x) / reach);
          const y = roundLevel((point.y - centre.y) / reach);
          if (!Number.isFinite(x + y) || (x === last.x && y === last.y)) return;
          last = planarInput('touch', control, x, y);
          subscriber.next(last);
        },
        lift(isCancelled): void {
          isTaken = false;
          if (last.value) subscriber.next(releaseOrCancel(rest, isCancelled));
        },
      };
    });
  });
}
