import type { ActionEvent } from '../core/events/events.js';
import type { Frame } from '../core/frames/action-state.js';
import { MergingTrack } from '../core/frames/merging-track.js';

/** Where the events of one action go, from whichever of a player's states they come. */
export class ActionChannel extends MergingTrack<string> {
  /** The listener's own note on the action, so that an event makes no lookup by name. */
  handlers: unknown = undefined;
  /** A `held` in the action's interactions makes its holds already. */
  hasOwnHolds = false;
}

/** Hears a run's actions. `own` is what the state made, and `event` what that did to the action. */
export interface ActionListener {
  /** Nobody would hear of an event, so there is no need to make one. */
  readonly isUnobserved?: boolean;
  action(
    event: ActionEvent | undefined,
    own: ActionEvent,
    state: string,
    channel: ActionChannel,
  ): void;
}

/** Hears what else a run of the pipeline does. */
export interface RunListener {
  tick(frame: Frame): void;
  /** The active layers have been set anew. */
  routed?(): void;
  /** Whether handlers hear this action of the game in a pause. Absent where there are no handlers. */
  readonly isPauseKey?: (action: string) => boolean;
  /** While it says so, no tick runs, and input waits for a later one. */
  isHalted?(): boolean;
}
