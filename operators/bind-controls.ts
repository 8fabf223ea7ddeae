import type { Observable, OperatorFunction } from 'rxjs';
import { ControlMapper } from '../src/core/mapping/control-mapper.js';
import type { Control } from '../src/core/controls/controls.js';
import type { ActionValue, RawInput } from '../src/core/events/events.js';
import type { InputMapLike } from '../src/core/bindings/input-map.js';
import { Mapper } from '../src/core/mapping/mapper.js';
import { ValueAction } from '../src/core/mapping/value-action.js';
import { refuseControllerTape } from '../src/core/layers/controller-tape.js';
import { checkedMaps } from '../src/streams/checked-maps.js';
import { followValue, staged } from '../src/streams/stage.js';

/**
 * Makes every control an action of its own name, so that keys, buttons and `MousePosition` can be
 * polled without a map. `'Shift'` and `'PadLeftX'` work too. A map's actions can come along.
 *
 * ```text
 * ShiftLeft (raw)   -p---r-
 * ShiftLeft         -p---r-
 * Shift             -p---r-
 * ```
 */
export function bindControls<A extends string = never>(
  map?: InputMapLike<A> | Observable<InputMapLike<A>>,
): OperatorFunction<RawInput, ActionValue<Control | NoInfer<A>>> {
  const maps = map === undefined ? undefined : checkedMaps(map, 'bindControls');
  return (source) =>
    staged((stage) => {
      const controls = new ControlMapper(stage.out);
      const actions = new Mapper<A>((name) => new ValueAction<A>(name, stage.out), true);
      if (maps) followValue(stage, maps, (next) => actions.setMap(next));
      stage.listen(source, (event) => {
        refuseControllerTape('bindControls', event);
        controls.input(event);
        actions.input(event);
      });
    });
}
