import { filter, type Observable, Subject } from 'rxjs';
import { measurePads } from '../../../operators/measure-pads.js';
import type { PadSettings } from '../../controls/pad-settings.js';
import { halfAxis } from '../../core/bindings/binding-builders.js';
import type { Binding } from '../../core/bindings/bindings.js';
import { axesOfStick, isNumberedAxis } from '../../core/controls/control-kind.js';
import type { RawInput } from '../../core/events/events.js';
import type { Calibration } from '../../core/hardware/calibration.js';
import { MIN_REACH } from '../../core/hardware/pad-survey.js';
import { element } from '../element.js';
import type { Heading } from '../navigation/neighbour.js';
import type { MenuContext } from './menu-context.js';
import { StickView } from './stick-view.js';
import { button, buttons, cancelButton, savingOf } from './widgets.js';

/** No worn stick rests this far out, so a hand is on it. */
const HELD = 0.45;
const EDGES = { up: [1, -1], down: [1, 1], left: [0, -1], right: [0, 1] } as const;

const isHeld = (calibration: Calibration): boolean =>
  Object.values(calibration).some((axes) =>
    Object.entries(axes).some(
      ([axis, { centre }]) => !isNumberedAxis(axis) && Math.abs(centre) > HELD,
    ),
  );

/** Shows one stick, and how far round it has been. */
class Sweep {
  readonly view = new StickView();
  private readonly left = new Set(Object.keys(EDGES) as Heading[]);
  private hasMoved = false;

  constructor(readonly stick: 'PadLeftStick' | 'PadRightStick') {}

  /** The directions that are still to be pushed. None for a stick that was left alone. */
  get missing(): Binding[] {
    return (this.hasMoved ? [...this.left] : []).map((edge) => {
      const [axis, sign] = EDGES[edge];
      return halfAxis(axesOfStick(this.stick)[axis], sign < 0 ? 'negative' : 'positive');
    });
  }

  input(event: RawInput): void {
    const { control, value, x = 0, y = 0 } = event;
    if (control !== this.stick) return;
    this.view.show(event);
    this.hasMoved ||= value > HELD;
    for (const edge of this.left) {
      const [axis, sign] = EDGES[edge];
      if ([x, y][axis] * sign < MIN_REACH) continue;
      this.left.delete(edge);
      this.view.markReached(edge);
    }
  }
}

/** The other players' pads are left out, since they may be in use. */
function padsToMeasure(
  { controls, host, player }: MenuContext,
  pads: PadSettings,
): Observable<RawInput> {
  const others = host.status().players?.seats.filter((seat) => seat.player !== player) ?? [];
  const { device: shown } = controls.getSnapshot().pad;
  const isMeasured = ({ device }: RawInput): boolean =>
    device === shown || !others.some((seat) => seat.device === device);
  return pads.uncalibrated$.pipe(filter(isMeasured));
}

export function calibratePads(menu: MenuContext, pads: PadSettings): void {
  const { say, announce } = menu;
  const [next$, pad$] = [new Subject<void>(), padsToMeasure(menu, pads)];
  const sweeps = [new Sweep('PadLeftStick'), new Sweep('PadRightStick')];
  const instruction = element('p', { role: 'status' });
  const goOn = (): void => {
    const missing = sweeps.flatMap((sweep) => sweep.missing).map(menu.labelOf);
    if (missing.length === 0) next$.next();
    else instruction.textContent = say('sweepRest', { controls: missing.join(say('and')) });
  };
  const next = button(say('next'), goOn, { className: 'mp-primary' });
  const views = element('div', { className: 'mp-sticks' }, ...sweeps.map(({ view }) => view.node));
  const line = buttons(next, cancelButton(menu));
  line.classList.add('mp-inline');
  // The sticks are being swept, and must not move the focus.
  const question = menu.ask(say('calibrate'), [views, instruction, line], {
    navigates: false,
    onPress({ control }): boolean {
      const isConfirm = control === menu.controls.getSnapshot().pad.confirm;
      if (isConfirm) goOn();
      return isConfirm;
    },
  });
  next.focus();
  question.add(pad$.subscribe((event) => sweeps.forEach((sweep) => sweep.input(event))));
  question.add(
    pad$.pipe(measurePads(next$)).subscribe((progress) => {
      if (progress.step !== 'done') instruction.textContent = say(progress.step);
      else if (Object.keys(progress.calibration).length === 0) announce(say('nothingMoved'));
      else if (isHeld(progress.calibration)) announce(say('stillTilted'));
      else
        announce(
          say('calibrated'),
          savingOf(pads.setCalibration(withOldAxes(progress.calibration, pads))),
        );
    }),
  );
}

/** A stick that was left alone keeps the calibration that it had. */
const withOldAxes = (measured: Calibration, { calibration }: PadSettings): Calibration =>
  Object.fromEntries(
    Object.entries(measured).map(([model, axes]) => [model, { ...calibration[model], ...axes }]),
  );
