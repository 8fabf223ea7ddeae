// Wires every device to the game's controller.
import { bindingsStore, calibrate, calibrationStore, createController } from 'marblepad';
import { shareInput, touchButton, touchStick, type Calibration, type RawInput } from 'marblepad';
import { BehaviorSubject, filter, merge, Subject, type Observable } from 'rxjs';
import { SIZE } from '../game/world.js';
import { byId, canvas, showMessage } from '../page.js';
import { Guest } from './guest.js';
import { GUEST_JOINS, pipeline, type Action } from './maps.js';

const saved = calibrationStore().load();
if (saved._tag === 'Left') showMessage(saved.left.message);
export const calibration$ = new BehaviorSubject<Calibration>(
  saved._tag === 'Right' ? saved.right : {},
);

/** As the devices send it, which is what a calibration measures. */
export let uncalibrated$: Observable<RawInput>;
export const guest = new Guest();
const guestInput$ = new Subject<RawInput>();

export const controller = createController(pipeline, {
  keyboard: { whileTyping: ['Escape', 'Backquote'] },
  element: canvas,
  ignore: 'dialog, #console',
  mouse: { size: { width: SIZE, height: SIZE } },
  store: bindingsStore,
  onWarning: showMessage,
  devices(builtIn$) {
    uncalibrated$ = builtIn$.pipe(shareInput());
    return merge(
      uncalibrated$.pipe(calibrate(calibration$)),
      touchStick(byId('stick'), 'TouchLeftStick'),
      touchButton(byId('dash'), 'TouchButton0'),
      touchButton(byId('brake'), 'TouchButton1'),
    ).pipe(
      filter((event) => {
        // Nobody joins from a menu, where the same keys may be in the middle of being bound.
        const isJoining = GUEST_JOINS.some(
          (control) => control === event.control && event.value > 0,
        );
        if (!isJoining || !byId<HTMLDialogElement>('menu').open) guestInput$.next(event);
        return !guest.owns(event);
      }),
    );
  },
});

export function tap(action: Action): void {
  controller.trigger(action);
  controller.release(action);
}

guest.actionsOf(guestInput$).subscribe(({ action, value, x, y = 0 }) => {
  controller.trigger(action, x === undefined ? value : { x, y });
});
