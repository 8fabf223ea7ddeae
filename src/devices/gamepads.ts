import { noop, Observable, throwError } from 'rxjs';
import type { RawInput } from '../core/events/events.js';
import type { PadLayout } from '../core/hardware/pad-layout.js';
import { PadLevels, type PadSample } from '../core/hardware/pad-levels.js';
import { checkStream } from '../streams/argument-checks.js';
import { Stage } from '../streams/stage.js';
import { displayFrames } from '../time/display-frames.js';
import { listen } from './dom.js';

export interface GamepadOptions {
  /** When to read the pads. Default: each animation frame. Pass a clock's `advancing$`. */
  readonly poll?: Observable<unknown>;
  /** Layouts made by `padLayout`. The first that matches a pad applies. A pad whose layout changes is plugged in anew. */
  readonly layouts?: readonly PadLayout[] | (() => readonly PadLayout[]);
  /** Ignores the pads while another window has the focus. Default: false. */
  readonly needsFocus?: boolean;
}

interface Slot {
  readonly levels: PadLevels;
  readonly layout: PadLayout | undefined;
  readonly translate: ((pad: PadSample) => PadSample) | undefined;
}

/** The Gamepad API may be missing, or throw where a permissions policy blocks it. */
export function connectedPads(navigator: Navigator | undefined): readonly (Gamepad | null)[] {
  try {
    return navigator?.getGamepads() ?? [];
  } catch {
    return [];
  }
}

const isConnected = (pad: Gamepad | null | undefined): pad is Gamepad =>
  pad !== null &&
  pad !== undefined &&
  pad.connected !== false &&
  pad.buttons != null &&
  pad.axes != null;

/**
 * Every pad, as `'pad0'`, `'pad1'`… Values are rounded to multiples of 2⁻¹⁵. What a pad holds is
 * cancelled with `'unplug'` when it goes, and with `'blur'` while the page is hidden.
 */
export function gamepads({
  poll = displayFrames(),
  layouts = [],
  needsFocus = false,
}: GamepadOptions = {}): Observable<RawInput> {
  checkStream('gamepads: poll', poll);
  return new Observable<RawInput>((subscriber) => {
    const view = globalThis.window as Window | undefined;
    if (!view) return;
    const slots: (Slot | undefined)[] = [];
    // Cached, since each read of the DOM costs as much as comparing a pad's buttons.
    const { navigator, document } = view;
    let isSuspended = false;
    let current: readonly PadLayout[] = [];

    function updateSuspended(): void {
      isSuspended = document.hidden || (needsFocus && !document.hasFocus());
      if (isSuspended) slots.forEach((slot) => slot?.levels.cancel('blur'));
    }

    function unplug(index: number): void {
      const slot = slots[index];
      slots[index] = undefined;
      slot?.levels.setConnected(0);
    }

    const layoutOf = ({ id, mapping }: Gamepad): PadLayout | undefined =>
      current.find((layout) => layout.matches(id, mapping === 'standard'));

    function plugIn(index: number, pad: Gamepad): Slot {
      if (slots[index]) unplug(index);
      const isStandard = pad.mapping === 'standard';
      const layout = layoutOf(pad);
      const levels = new PadLevels(subscriber, `pad${index}`, pad.id, isStandard || !!layout);
      const slot = (slots[index] = { levels, layout, translate: layout?.translator(isStandard) });
      levels.setConnected(1);
      return slot;
    }

    function read(): void {
      // Chromium returns stale values to a hidden page.
      if (isSuspended) return;
      const pads = connectedPads(navigator);
      const before = current;
      current = typeof layouts === 'function' ? layouts() : layouts;
      for (let index = 0; index < pads.length || index < slots.length; index++) {
        const pad = index < pads.length ? pads[index] : null;
        const slot = index < slots.length ? slots[index] : undefined;
        if (isConnected(pad)) {
          const isSamePad = slot !== undefined && pad.id === slot.levels.id;
          const isUnchanged = isSamePad && (current === before || layoutOf(pad) === slot.layout);
          const { levels, translate } = isUnchanged ? slot : plugIn(index, pad);
          levels.update(translate === undefined ? pad : translate(pad));
        } else if (slot !== undefined) unplug(index);
      }
    }

    /** A layout that throws is reported as RxJS reports a subscriber's error. It must not stop the game's other input. */
    function tryToRead(): void {
      try {
        read();
      } catch (error) {
        throwError(() => error).subscribe();
      }
    }

    // Polling alone would miss a pad swapped for another of its model between two polls.
    listen(subscriber, view, 'gamepaddisconnected', ({ gamepad }: GamepadEvent) => {
      // A script may dispatch this event without a pad.
      if (gamepad && slots[gamepad.index]) unplug(gamepad.index);
    });
    listen(subscriber, document, 'visibilitychange', updateSuspended);
    if (needsFocus) listen(subscriber, view, 'blur', updateSuspended);
    if (needsFocus) listen(subscriber, view, 'focus', updateSuspended);
    updateSuspended();
    // A stage skips RxJS's wrappers, which are a twentieth of an idle frame.
    return new Stage(subscriber).listenAtOnce(poll, tryToRead, noop);
  });
}
