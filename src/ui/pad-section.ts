import { filter, Subject, type Subscription } from 'rxjs';
import { learnPadLayout } from '../../operators/learn-pad-layout.js';
import { measurePads } from '../../operators/measure-pads.js';
import type { PadSettings } from '../controls/pad-settings.js';
import { halfAxis } from '../core/bindings/binding-builders.js';
import { isNumberedAxis, isNumberedButton, isStickAxis } from '../core/controls/control-kind.js';
import type { StickAxis } from '../core/controls/controls.js';
import { promptOf } from '../core/controls/prompt.js';
import type { RawInput } from '../core/events/events.js';
import type { Calibration } from '../core/hardware/calibration.js';
import { isLayoutFor } from '../core/hardware/pad-layout.js';
import type { ActiveDevice } from '../core/hardware/device-in-use.js';
import { element } from './element.js';
import { labelOf, promptElement } from './icons.js';
import { button, buttons, hint, type MenuContext, savingOf } from './menu-context.js';
import { skipHeld } from './navigation.js';
import { cancelButton } from './rebinding-dialogs.js';

// Calibration, and teaching the layout of a pad that the browser does not know.

/** No worn stick rests this far out, so a hand is still on it. */
const HELD = 0.45;

const isHeld = (calibration: Calibration): boolean =>
  Object.values(calibration).some((axes) =>
    Object.entries(axes).some(
      ([axis, { centre }]) => !isNumberedAxis(axis) && Math.abs(centre) > HELD,
    ),
  );

function calibratePads(menu: MenuContext, pads: PadSettings): void {
  const { say, announce, host } = menu;
  const next$ = new Subject<void>();
  const instruction = element('p', { role: 'status' });
  const next = button(say('next'), () => next$.next(), { className: 'mp-primary' });
  // The sticks are being swept, and must not move the focus.
  const question = menu.ask(say('calibrate'), [instruction, buttons(next, cancelButton(menu))], {
    navigates: false,
  });
  next.focus();
  const isPress = ({ value }: RawInput): boolean => value === 1;
  question.add(
    host.input$.pipe(skipHeld(), filter(isPress)).subscribe(({ control }) => {
      if (control === 'PadSouth') next$.next();
      else if (control === 'PadEast') announce(say('unchanged'));
    }),
  );
  question.add(
    pads.uncalibrated$.pipe(measurePads(next$)).subscribe((progress) => {
      if (progress.step !== 'done') instruction.textContent = say(progress.step);
      else if (Object.keys(progress.calibration).length === 0) announce(say('nothingMoved'));
      else if (isHeld(progress.calibration)) announce(say('stillTilted'));
      else announce(say('calibrated'), savingOf(pads.setCalibration(progress.calibration)));
    }),
  );
}

function setUpPad(menu: MenuContext, pads: PadSettings, { device, id = '' }: ActiveDevice): void {
  const { say, announce, host, words } = menu;
  const skip$ = new Subject<void>();
  const [picture, instruction, progress] = [
    element('span', {}),
    element('p', { role: 'status' }),
    hint(''),
  ];
  const content = [
    picture,
    instruction,
    progress,
    buttons(
      button(say('skip'), () => skip$.next()),
      cancelButton(menu),
    ),
  ];
  const question = menu.ask(say('setUp', { pad: padName(id) }), content, { navigates: false });
  picture.style.fontSize = '2em';
  const isUnplugged = (event: RawInput): boolean =>
    event.device === device && event.control === 'PadConnected' && !event.value;
  question.add(
    pads.uncalibrated$.pipe(filter(isUnplugged)).subscribe(() => announce(say('unchanged'))),
  );
  question.add(
    pads.uncalibrated$.pipe(learnPadLayout(device, host.clock, { skip$ })).subscribe((step) => {
      if (step.step === 'done') {
        const isEmpty = Object.keys(step.layout.controls).length === 0;
        return isEmpty
          ? announce(say('unchanged'))
          : announce(say('wasSetUp'), savingOf(pads.setLayout(id, step.layout)));
      }
      const isStickPush = isStickAxis(step.control);
      const prompt = promptOf(
        isStickPush ? halfAxis(step.control as StickAxis, 'positive') : step.control,
        { pad: id },
      );
      picture.replaceChildren(promptElement(prompt, words));
      instruction.textContent = say(isStickPush ? 'pushAndLetGo' : 'pressAndLetGo', {
        control: labelOf(prompt, words),
      });
      progress.textContent = say('setUpHint', { index: step.index + 1, count: step.count });
    }),
  );
}

const padName = (id: string): string =>
  id.replace(/^[\da-f]{1,4}-[\da-f]{1,4}-|\s*\([^()]*Vendor:[^()]*\)$/gi, '');

export function padSection(
  menu: MenuContext,
  pads: PadSettings,
  connected: readonly ActiveDevice[],
): HTMLElement[] {
  const { say, announce } = menu;
  const ofPad = (pad: ActiveDevice): Node[] => {
    const { device, id = '' } = pad;
    const values = { pad: padName(id) };
    if (pads.needsLayout(device))
      return [
        button(
          say('setUp', values),
          () => setUpPad(menu, pads, pad),
          { className: 'mp-primary' },
          `pads ${device}`,
        ),
      ];
    const forget = (): void =>
      announce(say('wasForgotten'), savingOf(pads.setLayout(id, undefined)));
    return pads.layouts.some((spec) => isLayoutFor(spec, id))
      ? [button(say('forget', values), forget, {}, `pads ${device}`)]
      : [];
  };
  const reset = (): void => announce(say('calibrationWasReset'), savingOf(pads.setCalibration()));
  return [
    element('h3', {}, say('pads')),
    buttons(
      ...connected.flatMap(ofPad),
      button(say('calibrate'), () => calibratePads(menu, pads), {}, 'pads calibrate'),
      ...(Object.keys(pads.calibration).length > 0
        ? [button(say('resetCalibration'), reset, {}, 'pads reset')]
        : []),
      ...(connected.length === 0 ? [hint(say('noPads'))] : []),
    ),
  ];
}

/** A pad with no layout cannot reach the button that sets it up, so any of its own buttons does. */
export function offerSetUp(
  menu: () => MenuContext,
  pads: PadSettings,
  isFree: () => boolean,
): Subscription {
  const down = new Set<string>();
  return pads.uncalibrated$.pipe(skipHeld()).subscribe(({ device, control, value, cancelled }) => {
    if (!isNumberedButton(control)) return;
    if (value && isFree()) down.add(device + control);
    if (
      value ||
      !down.delete(device + control) ||
      cancelled ||
      !isFree() ||
      !pads.needsLayout(device)
    )
      return;
    setUpPad(
      menu(),
      pads,
      menu()
        .controls.getSnapshot()
        .pads.find((pad) => pad.device === device) ?? { device },
    );
  });
}
