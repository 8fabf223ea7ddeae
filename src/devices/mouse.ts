import { Observable } from 'rxjs';
import { cancelInput, planarInput, type RawInput, type Vector } from '../core/events/events.js';
import { motionInput } from '../core/hardware/motion.js';
import { WheelSteps } from '../core/hardware/wheel-steps.js';
import { checkNotNamed } from '../core/support/check.js';
import type { Claim } from '../streams/watch-claims.js';
import { captureInFrame, isIgnored, listen, windowOf } from './dom.js';
import { onInputLost } from './input-lost.js';
import { controlUnder, acceptsText } from './page-pointer.js';
import { positionOf, type PointerOptions } from './pointer-position.js';
import { usageTest } from './prevent-default.js';

export interface MouseOptions extends PointerOptions {
  /**
   * Maps, streams of maps and controls. Where they use the wheel or a button, the browser's
   * scrolling, context menu or navigation is prevented. Default: none.
   */
  readonly preventDefault?: readonly Claim[];
}

/** By `MouseEvent.button`, with each one's bit in `MouseEvent.buttons`. */
const BUTTONS = [
  { control: 'MouseLeft', bit: 1 },
  { control: 'MouseMiddle', bit: 4 },
  { control: 'MouseRight', bit: 2 },
  { control: 'MouseBack', bit: 8 },
  { control: 'MouseForward', bit: 16 },
] as const;

/** Firefox counts six lines to the notch that Chromium calls 120 pixels. */
const LINE_HEIGHT = 20;

/**
 * Five buttons, `MousePosition`, `MouseMove`, `Wheel` in pixels, and `WheelUp` and `WheelDown` as
 * taps. A drag that starts on the target is followed wherever it goes. A pen counts as a mouse.
 * The page's own controls keep their clicks and the wheel.
 */
export function mouse(options: MouseOptions = {}): Observable<RawInput> {
  checkNotNamed('mouse', options, 'element', 'target');
  return new Observable<RawInput>((subscriber) => {
    const view = windowOf(options.target);
    const target = options.target ?? view;
    const { ignore, preventDefault } = options;
    /** The bits of the buttons that the game knows to be down. */
    let held = 0;
    let position: Vector | undefined;
    const steps = new WheelSteps(subscriber);
    const isUsed = usageTest('mouse', preventDefault ?? [], subscriber, (name) =>
      BUTTONS.some(({ control, bit }) => control === name && held & bit),
    );

    function move(event: PointerEvent): void {
      const point = positionOf(event, view, options);
      if (point && (point.x !== position?.x || point.y !== position.y)) {
        position = point;
        subscriber.next(planarInput('mouse', 'MousePosition', point.x, point.y));
      }
      const { movementX: x, movementY: y } = event;
      if ((x || y) && Number.isFinite(x + y)) subscriber.next(motionInput('MouseMove', x, y));
    }

    /** A button that goes up unannounced lost its release somewhere, and is cancelled. */
    function setButtons(down: number, announced: number): void {
      if (down === held) return;
      for (const { control, bit } of BUTTONS) {
        const value = down & bit ? 1 : 0;
        if ((down & bit) === (held & bit) || (value && !(announced & bit))) continue;
        held ^= bit;
        const event: RawInput = { device: 'mouse', control, value };
        subscriber.next(announced & bit ? event : cancelInput(event, 'blur'));
      }
    }

    function belongsToPage(event: MouseEvent): boolean {
      if (isIgnored(event, ignore)) return true;
      const control = !held && controlUnder(event, target);
      // A game that asks for the whole mouse, as it does to capture a binding, gets it.
      return !!control && (acceptsText(control) || !isUsed('', event));
    }

    /** The buttons of the game's latest drag, whose defaults can come after it and anywhere. */
    let dragged = 0;

    // Only the first and the last button make a pointerdown and a pointerup; the rest are moves.
    const onPointer = (event: PointerEvent): void => {
      if (event.pointerType === 'touch' || typeof event.buttons !== 'number') return;
      move(event);
      const announced = event.type === 'pointermove' ? (BUTTONS[event.button]?.bit ?? 0) : 31;
      if (!held && event.buttons & announced && belongsToPage(event)) return;
      if (event.type === 'pointerdown') captureInFrame(event, view);
      setButtons(event.buttons, announced);
      dragged |= held;
    };
    listen(subscriber, view, 'pointerdown', () => (dragged = 0));
    // The window follows a drag. Only the target can start one, since it may be in a closed root.
    let isFollowed = false;
    const follow = (event: PointerEvent): void => {
      isFollowed = held > 0;
      if (isFollowed) onPointer(event);
    };
    for (const type of ['pointerdown', 'pointermove', 'pointerup']) {
      if (target !== view) listen(subscriber, view, type, follow);
      listen(subscriber, target, type, (event: PointerEvent) => isFollowed || onPointer(event));
    }
    listen(subscriber, view, 'pointercancel', (event: PointerEvent) => {
      if (event.pointerType !== 'touch') setButtons(0, 0);
    });
    onInputLost(subscriber, view, () => setButtons(0, 0));

    listen(subscriber, target, 'wheel', (event: WheelEvent) => {
      // Firefox reports lines if the mode is read first.
      const { deltaX, deltaY, deltaMode } = event;
      const unit = [1, LINE_HEIGHT, view.innerHeight][deltaMode];
      if (!(deltaX || deltaY) || !Number.isFinite((deltaX + deltaY) * unit)) return;
      if (belongsToPage(event)) return;
      // Under Shift, macOS turns the wheel sideways.
      const [along, across] = event.shiftKey && !deltaY ? [deltaX, 0] : [deltaY, deltaX];
      const step = along > 0 ? 'WheelDown' : 'WheelUp';
      if (isUsed('Wheel', event) || (along && isUsed(step, event))) event.preventDefault();
      // The page is about to zoom, so the game must not.
      else if (event.ctrlKey && preventDefault) return;
      subscriber.next(motionInput('Wheel', deltaX * unit, deltaY * unit));
      steps.turn(along * unit, event.timeStamp, across * unit);
    });

    function preventWhen(type: string, isOurs: (event: MouseEvent) => boolean): void {
      listen(subscriber, target, type, (event: MouseEvent) => {
        if (isOurs(event) && !belongsToPage(event)) event.preventDefault();
      });
      // Windows opens the menu where the right button goes up.
      listen(subscriber, view, type, (event: MouseEvent) => {
        if (dragged & BUTTONS[event.button]?.bit && isOurs(event)) event.preventDefault();
        if (type === 'contextmenu') dragged &= held;
      });
    }
    const isBound = (event: MouseEvent, ...buttons: number[]): boolean =>
      buttons.includes(event.button) && isUsed(BUTTONS[event.button].control, event);
    // The left button's default is left alone, because it is what moves the focus to the game.
    preventWhen('mousedown', (event) => isBound(event, 1));
    preventWhen('mouseup', (event) => isBound(event, 3, 4));
    // On macOS a left click under Control opens the menu too.
    preventWhen(
      'contextmenu',
      (event) =>
        isBound(event, 2) ||
        (event.ctrlKey && (isBound(event, 0) || (!event.button && isUsed('ControlLeft', event)))),
    );
  });
}
