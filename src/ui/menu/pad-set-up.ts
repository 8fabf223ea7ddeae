// Teaching the layout of a pad that the browser does not know, and the buttons for that and for calibration.

import { filter, Subject, type Subscription } from 'rxjs';
import { learnPadLayout } from '../../../operators/learn-pad-layout.js';
import type { PadSettings } from '../../controls/pad-settings.js';
import { halfAxis } from '../../core/bindings/binding-builders.js';
import { isNumberedButton, isStickAxis } from '../../core/controls/control-kind.js';
import type { StickAxis } from '../../core/controls/controls.js';
import { promptOf } from '../../core/controls/prompt.js';
import type { RawInput } from '../../core/events/events.js';
import type { ActiveDevice } from '../../core/hardware/device-in-use.js';
import { isLayoutFor } from '../../core/hardware/pad-layout.js';
import { skipHeld } from '../../streams/skip-held.js';
import { element } from '../element.js';
import { labelOf, promptElement } from '../icons.js';
import { calibratePads } from './calibration-dialog.js';
import type { MenuContext } from './menu-context.js';
import { button, buttons, cancelButton, hint, keyed, savingOf } from './widgets.js';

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

export function padButtons(menu: MenuContext, pads: PadSettings): HTMLElement[] {
  const { say, announce } = menu;
  const line = (key: string, label: string, onclick: () => void): HTMLElement =>
    keyed(`pads ${key}`, button(label, onclick, { className: 'mp-row mp-command' }));
  const ofPad = (pad: ActiveDevice): HTMLElement[] => {
    const { device, id = '' } = pad;
    const values = { pad: padName(id) };
    if (pads.needsLayout(device))
      return [line(device, say('setUp', values), () => setUpPad(menu, pads, pad))];
    const forget = (): void =>
      announce(say('wasForgotten'), savingOf(pads.setLayout(id, undefined)));
    const isSetUp = pads.layouts.some((spec) => isLayoutFor(spec, id));
    return isSetUp ? [line(device, say('forget', values), forget)] : [];
  };
  const reset = (): void => announce(say('calibrationWasReset'), savingOf(pads.setCalibration()));
  const isCalibrated = Object.keys(pads.calibration).length > 0;
  return [
    ...menu.controls.getSnapshot().pads.flatMap(ofPad),
    line('calibrate', say('calibrate'), () => calibratePads(menu, pads)),
    ...(isCalibrated ? [line('reset', say('resetCalibration'), reset)] : []),
  ];
}

/** A pad with no layout cannot reach the button that sets it up, so any of its own buttons does. */
export function offerSetUp(
  menu: MenuContext,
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
      menu,
      pads,
      menu.controls.getSnapshot().pads.find((pad) => pad.device === device) ?? { device },
    );
  });
}
