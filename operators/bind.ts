import type { Observable, OperatorFunction } from 'rxjs';
import type { ActionValue, RawInput } from '../src/core/events/events.js';
import type { InputMapLike } from '../src/core/bindings/input-map.js';
import { Mapper } from '../src/core/mapping/mapper.js';
import { ValueAction } from '../src/core/mapping/value-action.js';
import { refuseControllerTape } from '../src/core/layers/controller-tape.js';
import { checkedMaps } from '../src/streams/checked-maps.js';
import { followValue, staged } from '../src/streams/stage.js';

export interface BindOptions {
  /** Whether a chord silences its strict subsets, so that Ctrl+S does not fire S. Default: true. */
  readonly suppressSubsets?: boolean;
}

/**
 * Turns raw input into changes of action values, in the map's order. Of an action's bindings the
 * one with the largest absolute value wins, the earlier one on a tie.
 *
 * With a stream of maps, a binding that goes away is cancelled with `'rebind'`, and a button that
 * is already down when it is bound waits for a fresh press.
 *
 * ```text
 * KeyW      -p===r-----
 * ArrowUp   ---p====r--
 * walk      -p======r--    p: 1, r: 0
 * ```
 */
export function bind<A extends string>(
  map: InputMapLike<A> | Observable<InputMapLike<A>>,
  { suppressSubsets = true }: BindOptions = {},
): OperatorFunction<RawInput, ActionValue<A>> {
  const maps = checkedMaps(map, 'bind');
  return (source) =>
    staged((stage) => {
      const mapper = new Mapper<A>((name) => new ValueAction(name, stage.out), suppressSubsets);
      followValue(stage, maps, (next) => mapper.setMap(next));
      stage.listen(source, (event) => {
        refuseControllerTape('bind', event);
        mapper.input(event);
      });
    });
}
