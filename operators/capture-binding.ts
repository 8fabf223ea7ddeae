import type { OperatorFunction, SchedulerLike } from 'rxjs';
import { displayName } from '../src/core/controls/display-name.js';
import type { RawInput } from '../src/core/events/events.js';
import {
  BindingCatcher,
  type Capture,
  type CaptureOptions,
} from '../src/core/rebinding/binding-catcher.js';
import { checkDuration, checkOneOf } from '../src/core/support/check.js';
import { checkScheduler } from '../src/streams/argument-checks.js';
import { staged } from '../src/streams/stage.js';
import { Alarm } from '../src/time/alarm.js';

/**
 * "Press a key…": emits the next key, button, chord, axis direction or stick, and completes. What
 * the source tells at subscription, as `shareInput` does, counts as already held and is ignored.
 *
 * ```text
 * Enter            ==r-p
 * captureBinding   ----(x|)
 * ```
 */
export function captureBinding(
  scheduler: SchedulerLike,
  options: CaptureOptions = {},
): OperatorFunction<RawInput, Capture> {
  const { timeout } = options;
  if (timeout !== undefined) checkDuration('captureBinding: timeout', timeout);
  checkOneOf('captureBinding: want', options.want, ['button', 'axis', 'stick']);
  checkOneOf('captureBinding: chords', options.chords, ['modifiers', 'any', 'none']);
  checkScheduler('captureBinding', scheduler);
  return (source) =>
    staged((stage) => {
      const { out } = stage;
      const catcher = new BindingCatcher(options);
      const finish = (capture: Capture): void => {
        out.next(capture);
        out.complete();
      };
      let isSubscribing = true;
      stage.listen(source, (event) => {
        const { device } = event;
        const binding = catcher.input(event, scheduler.now(), isSubscribing);
        if (binding === 'cancelled') finish({ outcome: binding });
        else if (binding)
          finish({
            outcome: 'captured',
            binding,
            device,
            name: displayName(binding, { pad: catcher.pads.get(device)?.id }),
          });
      });
      isSubscribing = false;
      const alarm = new Alarm(scheduler, () => stage.run(finish, { outcome: 'timeout' }));
      out.add(alarm);
      if (timeout) alarm.set(timeout);
    });
}
