import { filter, merge, NEVER, type Observable, Subscription, tap } from 'rxjs';
import type { RawInput } from '../core/events/events.js';
import type { Capture } from '../core/rebinding/binding-catcher.js';
import type { Slot } from '../core/rebinding/slots.js';
import { listen } from '../devices/dom.js';
import { mouse } from '../devices/mouse.js';
import { capture, menuInput } from './capture.js';
import type { SlotCaptureOptions } from './controls-types.js';
import type { InputHost } from './input-host.js';

const FOLLOWING_EVENTS = ['mousedown', 'mouseup', 'click', 'auxclick', 'contextmenu', 'keydown'];

/** Keeps the rest of the press that was captured from the page: its click, and its key's repeats. */
function swallowPress(): void {
  const { event: press, window: view } = globalThis;
  if (!press || !/^(key|pointer|wheel)/.test(press.type)) return;
  press.stopPropagation();
  if (press.type === 'wheel') return;
  const until = new Subscription();
  const isRestOfPress = (event: Event): boolean =>
    event.type === 'keydown'
      ? (event as KeyboardEvent).repeat
      : press.type.startsWith('pointer') && event.isTrusted;
  for (const type of [...FOLLOWING_EVENTS, 'pointerdown']) {
    listen(until, view, type, (event) => {
      if (event === press) return;
      if (event.type === 'pointerdown' || (event.type === 'keydown' && !isRestOfPress(event)))
        return until.unsubscribe();
      if (!isRestOfPress(event)) return;
      event.preventDefault();
      event.stopImmediatePropagation();
    });
  }
}

/** It listens to the mouse itself, since a game keeps its own from the page's menus. */
export function captureForSlot(
  host: InputHost,
  { column, part, want = 'button' }: Slot,
  { ignore, chords = part === undefined ? 'modifiers' : 'none', ...options }: SlotCaptureOptions,
): Observable<Capture> {
  const hearsMouse = column === 'keyboard' && !!globalThis.window;
  const devices = column === 'keyboard' ? (['keyboard', 'mouse'] as const) : [column];
  // The key that pressed the slot's button shows up only if it repeats.
  const isFresh = ({ device }: RawInput): boolean =>
    !(device === 'mouse' && hearsMouse) && !(globalThis.event as KeyboardEvent | undefined)?.repeat;
  const input$ = merge(
    menuInput(host.input$).pipe(filter(isFresh)),
    hearsMouse ? mouse({ ignore, preventDefault: ['mouse'] }) : NEVER,
  );
  return capture(host.block('capture'), input$, host.clock, {
    ...options,
    want,
    chords,
    devices,
  }).pipe(tap(({ outcome }) => outcome === 'timeout' || swallowPress()));
}
