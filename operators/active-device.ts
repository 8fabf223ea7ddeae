import type { Observable, OperatorFunction } from 'rxjs';
import { Activity, type ActiveDevice } from '../src/core/players/activity.js';
import { check } from '../src/core/support/check.js';
import type { RawInput } from '../src/core/events/events.js';
import type { InputMapLike } from '../src/core/bindings/input-map.js';
import { checkedMaps } from '../src/streams/checked-maps.js';
import { followValue, staged } from '../src/streams/stage.js';

export interface ActiveDeviceOptions {
  /** How far a control must go to count. Default: 0.2. */
  readonly threshold?: number;
}

/**
 * For on-screen prompts: at a tick, emits the last device whose bound control reached the threshold,
 * if that is a change. Keyboard and mouse count as one, and win over a pad within a tick.
 *
 * ```text
 * Space          -pr------pr-
 * PadSouth       -----pr--pr-
 * tick$          ---t---t---t
 * activeDevice   ---k---g---k    k: keyboard, g: pad0
 * ```
 */
export function activeDevice(
  map: InputMapLike | Observable<InputMapLike>,
  tick$: Observable<unknown>,
  { threshold = 0.2 }: ActiveDeviceOptions = {},
): OperatorFunction<RawInput, ActiveDevice> {
  check(
    threshold > 0 && threshold <= 1,
    'activeDevice: threshold',
    'above 0 and at most 1',
    threshold,
  );
  const maps = checkedMaps(map, 'activeDevice');
  return (source) =>
    staged((stage) => {
      const activity = new Activity(threshold);
      followValue(stage, maps, (next) => activity.setMap(next));
      stage.listen(source, (event) => activity.input(event));
      stage.follow(tick$, () => {
        const active = activity.tick();
        if (active) stage.out.next(active);
      });
    });
}
