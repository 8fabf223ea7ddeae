import type { Observable, OperatorFunction } from 'rxjs';
import { heardBy } from '../src/core/bindings/bindings.js';
import type { InputMapLike } from '../src/core/bindings/input-map.js';
import { isPosition } from '../src/core/controls/control-kind.js';
import type { RawInput } from '../src/core/events/events.js';
import { DeviceInUse, type ActiveDevice } from '../src/core/hardware/device-in-use.js';
import { check } from '../src/core/support/check.js';
import { checkStream } from '../src/streams/argument-checks.js';
import { checkedMaps } from '../src/streams/checked-maps.js';
import { followValue, staged } from '../src/streams/stage.js';

export interface ActiveDeviceOptions {
  /** How far a stick or a trigger that the map binds must go to count. Default: 0.5, as for any other. */
  readonly threshold?: number;
}

/**
 * For on-screen prompts: at a tick, emits the device that the player used last, if that is a change.
 * Any button counts, as does a stick past half way or a mouse that moves 10 pixels in one event.
 * Keyboard and mouse count as one. `showPrompt` follows the same rule.
 *
 * ```text
 * Space          -pr------pr-
 * PadSouth       -----pr-----
 * tick$          ---t---t---t
 * activeDevice   ---k---g---k    k: keyboard, g: pad0
 * ```
 */
export function activeDevice(
  map: InputMapLike | Observable<InputMapLike>,
  tick$: Observable<unknown>,
  { threshold }: ActiveDeviceOptions = {},
): OperatorFunction<RawInput, ActiveDevice> {
  const isValid = threshold === undefined || (threshold > 0 && threshold <= 1);
  check(isValid, 'activeDevice: threshold', 'above 0 and at most 1', threshold);
  checkStream('activeDevice: tick$', tick$);
  const maps = checkedMaps(map, 'activeDevice');
  return (source) =>
    staged((stage) => {
      let bound = new Set<string>();
      let reported: ActiveDevice | undefined;
      const devices = new DeviceInUse(({ control, delta }) =>
        bound.has(control) && !delta && !isPosition(control) ? threshold : undefined,
      );
      followValue(stage, maps, (next) => {
        bound = new Set(Object.values(next).flat().flatMap(heardBy));
      });
      stage.listen(source, (event) => devices.input(event));
      stage.follow(tick$, () => {
        const active = devices.current ?? (reported && { device: 'keyboard' });
        if (active && (active.device !== reported?.device || active.id !== reported.id))
          stage.out.next((reported = active));
      });
    });
}
