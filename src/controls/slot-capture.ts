import { defer, filter, merge, NEVER, type Observable, Subscription, take, tap } from 'rxjs';
import { captureBinding } from '../../operators/capture-binding.js';
import type { Capture } from '../core/rebinding/binding-catcher.js';
import type { Slot } from '../core/rebinding/slots.js';
import { listen } from '../devices/dom.js';
import { mouse } from '../devices/mouse.js';
import type { GameController } from '../controller/game-controller.js';
import type { SlotCaptureOptions } from './controls-types.js';

const AFTERMATH = ['mousedown', 'mouseup', 'click', 'auxclick', 'contextmenu', 'keydown'];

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
  for (const type of [...AFTERMATH, 'pointerdown']) {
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
  controller: GameController,
  { column, part, want = 'button' }: Slot,
  { ignore, chords = part === undefined ? 'modifiers' : 'none', ...options }: SlotCaptureOptions,
): Observable<Capture> {
  const { session, clock } = controller;
  const hearsMouse = column === 'keyboard' && !!globalThis.window;
  const devices = column === 'keyboard' ? (['keyboard', 'mouse'] as const) : [column];
  const input$ = defer(() =>
    merge(
      session.hands$.pipe(
        // The key that pressed the slot's button is heard of only if it repeats.
        filter(
          ({ device }) =>
            !(device === 'mouse' && hearsMouse) &&
            !(globalThis.event as KeyboardEvent | undefined)?.repeat,
        ),
      ),
      hearsMouse ? mouse({ ignore, preventDefault: ['mouse'] }) : NEVER,
    ),
  );
  // This catches nothing, and keeps all input from the game meanwhile.
  const block$ = controller.capture({ devices: [] });
  return merge(
    block$,
    input$.pipe(captureBinding(clock, { ...options, want, chords, devices })),
  ).pipe(
    tap(({ outcome }) => outcome === 'timeout' || swallowPress()),
    take(1),
  );
}
