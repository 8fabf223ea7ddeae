import { calibrationStore, measurePads, type Calibration } from 'marblepad';
import { Subject } from 'rxjs';
import { calibration$, uncalibrated$ } from '../input/controller.js';
import { button, paragraph } from '../page.js';
import { showMenu } from './menu.js';

const INSTRUCTIONS = {
  sweep: 'Turn each stick round its full circle, and pull each trigger all the way.',
  centre: 'Let go of the sticks and the triggers.',
};

function keep(calibration: Calibration): string {
  const pads = Object.keys(calibration);
  if (pads.length === 0) return 'No pad moved. Plug one in, and press one of its buttons.';
  calibration$.next(calibration);
  const saved = calibrationStore().save(calibration);
  return saved._tag === 'Left'
    ? saved.left.message
    : `Saved for pads of the model ${pads.join(' and ')}.`;
}

export function showCalibration(back: () => void): void {
  const title = 'Calibrate pads';
  const next$ = new Subject<void>();
  const instruction = paragraph('');
  const screen = showMenu(
    { title, back, className: 'calibration' },
    instruction,
    button('Next', () => next$.next(), 'primary'),
    button('Cancel', back),
  );
  screen.add(
    uncalibrated$.pipe(measurePads(next$, calibration$.value)).subscribe((state) => {
      if (state.step !== 'done') instruction.textContent = INSTRUCTIONS[state.step];
      else showMenu({ title, back }, paragraph(keep(state.calibration)), button('Back', back));
    }),
  );
}
