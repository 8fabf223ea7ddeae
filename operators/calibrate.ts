import type { MonoTypeOperatorFunction, Observable } from 'rxjs';
import { Calibrator, type Calibration } from '../src/core/hardware/calibration.js';
import type { RawInput } from '../src/core/events/events.js';
import { followValue, staged } from '../src/streams/stage.js';

/**
 * Rescales each calibrated axis so that its centre reads 0 and its ends −1 and 1, each side apart.
 * Other pads, axes and devices pass unchanged.
 *
 * ```text
 * tenths      -1--5--9-    min −0.8, centre 0.1, max 0.9
 * calibrate   -0--5--p-    p: 1
 * ```
 */
export function calibrate(
  calibration: Calibration | Observable<Calibration>,
): MonoTypeOperatorFunction<RawInput> {
  return (source) =>
    staged((stage) => {
      const calibrator = new Calibrator(stage.out);
      followValue(stage, calibration, (next) => calibrator.setCalibration(next));
      stage.listen(source, (event) => calibrator.input(event));
    });
}
