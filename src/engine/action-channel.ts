import type { ActionEvent } from '../core/events/events.js';
import type { Frame } from '../core/frames/action-state.js';
import { MergingTrack } from '../core/frames/merging-track.js';

/** One action of one player. It merges the events of all the states that have the action. */
export class ActionChannel extends MergingTrack<string> {
  /** The listener caches the action's handlers here, to save a lookup by name for each event. */
  handlers: unknown = undefined;
  /** A `held` in the action's interactions makes its holds already. */
  hasOwnHolds = false;
}

/** Gets an engine's action events. `own` is what the state made, and `event` what that did to the action. */
export interface ActionListener {
  /** There are no handlers or subscribers, so an event need not be allocated. */
  readonly isUnobserved?: boolean;
  action(
    event: ActionEvent | undefined,
    own: ActionEvent,
    state: string,
    channel: ActionChannel,
  ): void;
}

/** Gets an engine's ticks and changes of routing. */
export interface RunListener {
  tick(frame: Frame): void;
  /** The active layers may have changed. */
  routed?(): void;
  /** Whether handlers get this action of the game in a pause. Absent where there are no handlers. */
  readonly isPauseKey?: (action: string) => boolean;
  /** While it returns true, no tick runs, and input waits for a later one. */
  isHalted?(): boolean;
}
