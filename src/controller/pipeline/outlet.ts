import type { ActionEvent } from '../../core/events/events.js';
import { ActionMerger } from '../../core/frames/action-merger.js';
import type { Snapshot } from '../../core/frames/action-state.js';

/** Where the events of one action go, from whichever of a player's states they come. */
export class Outlet extends ActionMerger<string> {
  /** The listener's own note on the action, so that an event makes no lookup by name. */
  handlers: unknown = undefined;
  /** A `held` in the action's interactions makes its holds already. */
  hasOwnHolds = false;
}

/** Hears what a run of the pipeline does. */
export interface RunListener {
  /** `own` is what the input state made, and `event` what that did to the action, if anything. */
  action?(event: ActionEvent | undefined, own: ActionEvent, state: string, outlet: Outlet): void;
  tick(frame: Snapshot<string>): void;
  /** The active layers have been set anew. */
  routed?(): void;
}
