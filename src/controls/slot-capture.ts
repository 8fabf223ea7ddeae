import { filter, merge, NEVER, Observable, Subscription, tap } from 'rxjs';
import { isPad } from '../core/controls/controls.js';
import type { RawInput } from '../core/events/events.js';
import { seatOf } from '../core/players/seats.js';
import type { Capture } from '../core/rebinding/binding-catcher.js';
import type { Slot } from '../core/rebinding/slots.js';
import { type Ignored, listen } from '../devices/dom.js';
import { mouse } from '../devices/mouse.js';
import { capture, menuInput } from './capture.js';
import type { SlotCaptureOptions } from './controls-types.js';
import type { HostInput, InputHost } from './input-host.js';

const FOLLOWING_EVENTS = ['mousedown', 'mouseup', 'click', 'auxclick', 'contextmenu', 'keydown'];

/** Keeps the rest of the press that was captured from the page: its click, and its key's repeats. */
function swallowPress(): void {
  const { event: press, window: view } = globalThis;
  if (!press || !/^(key|pointer|mouse|wheel)/.test(press.type)) return;
  press.stopPropagation();
  if (press.type === 'wheel') return;
  const until = new Subscription();
  const isRestOfPress = (event: Event): boolean =>
    event.type === 'keydown'
      ? (event as KeyboardEvent).repeat
      : !press.type.startsWith('key') && event.isTrusted;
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

/** The mouse, less the second click of a double click on the slot. Only `mousedown`, which comes after the press, counts clicks. */
function mouseWithoutDoubleClicks(ignore: Ignored | undefined): Observable<RawInput> {
  return new Observable((subscriber) => {
    let press: RawInput | undefined;
    listen(subscriber, window, 'mousedown', ({ detail }: MouseEvent) => {
      if (press && detail <= 1) subscriber.next(press);
    });
    return mouse({ ignore, preventDefault: ['mouse'] }).subscribe((event) => {
      if (event.control === 'MouseLeft') press = event.value ? event : undefined;
      if (event !== press) subscriber.next(event);
    });
  });
}

/** Whether an event may answer the player's question, or give it up. Nobody can tell who presses a key. */
function answerTest(
  host: InputHost,
  player: number | undefined,
  { column }: Slot,
  { asker, cancel = [] }: SlotCaptureOptions,
): (event: HostInput) => boolean {
  const seat = seatOf(host.status().players, player);
  const pad = seat && isPad(seat.device) && !seat.isLost ? seat.device : undefined;
  return ({ device, control, player: from }) => {
    if (!player || from === player || control === 'PadConnected') return true;
    if (!isPad(device)) return column !== 'pad' || !from || asker === 'keyboard';
    return pad ? device === asker && cancel.includes(control) : !from || device === asker;
  };
}

/** It listens to the mouse itself, since a game keeps its own from the page's menus. */
export function captureForSlot(
  host: InputHost,
  player: number | undefined,
  slot: Slot,
  options: SlotCaptureOptions,
): Observable<Capture> {
  const { column, part, want = 'button' } = slot;
  const { ignore, cancel, timeout, chords = part === undefined ? 'modifiers' : 'none' } = options;
  const hearsMouse = column === 'keyboard' && !!globalThis.window;
  const devices = column === 'keyboard' ? (['keyboard', 'mouse'] as const) : [column];
  // The key that pressed the slot's button shows up only if it repeats.
  const isFresh = ({ device }: RawInput): boolean =>
    !(device === 'mouse' && hearsMouse) && !(globalThis.event as KeyboardEvent | undefined)?.repeat;
  const answer$ = host.input$.pipe(filter(answerTest(host, player, slot, options)));
  const input$ = merge(
    menuInput(answer$).pipe(filter(isFresh)),
    hearsMouse ? mouseWithoutDoubleClicks(ignore) : NEVER,
  );
  const wanted = { cancel, timeout, want, chords, devices };
  return capture(host.block('capture'), input$, host.clock, wanted).pipe(
    tap(({ outcome }) => outcome === 'timeout' || swallowPress()),
  );
}
