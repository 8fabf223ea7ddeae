import type { Observable } from 'rxjs';
import { LastTick } from '../core/frames/last-tick.js';
import type { Stage } from './stage.js';

/** Gathers events, and makes a state of them at each tick. */
export interface StateBuilder<Event, State> {
  add(this: void, event: Event): void;
  hasUnseenInput(): boolean;
  tick(): State;
}

/** Emits a state at each tick. The stage completes with its source, after one more tick if input is unseen. */
export function emitAtTicks<Event, State>(
  stage: Stage<State>,
  source: Observable<Event>,
  tick$: Observable<unknown>,
  builder: StateBuilder<Event, State>,
): void {
  const { out } = stage;
  let haveTicksEnded = false;
  const lastTick = new LastTick(() => builder.hasUnseenInput() && !haveTicksEnded);
  // The source comes first, so that the holds of an upstream `held` land in their own tick.
  stage.listen(
    source,
    (event) => {
      if (!haveTicksEnded) builder.add(event);
    },
    () => lastTick.inputEnded(() => out.complete()),
  );
  stage.listen(
    tick$,
    () => {
      out.next(builder.tick());
      lastTick.check();
    },
    () => {
      haveTicksEnded = true;
      lastTick.check();
    },
  );
}
