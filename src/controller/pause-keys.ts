import type { InputMap } from '../core/bindings/input-map.js';
import { looksLikePause } from '../core/controls/pause-actions.js';
import type { ActionEvent } from '../core/events/events.js';

/**
 * The actions of the game that a pause lets through, since the player could not resume without
 * them: the one whose handler paused, any that has both paused and resumed, those named so, and
 * those that the game binds to Escape or Start.
 */
export class PauseKeys {
  private readonly began = new Set<string>();
  private readonly known = new Set<string>();

  has(action: string): boolean {
    return this.began.has(action) || this.known.has(action) || looksLikePause(action);
  }

  /** Takes the game's own map, since a player's rebinding does not change what an action is for. */
  learn(defaults: InputMap): void {
    for (const [action, bindings] of Object.entries(defaults))
      if (looksLikePause(action, bindings)) this.known.add(action);
  }

  /** `cause` is the event whose handler is running, if any. */
  paused(cause: ActionEvent | undefined): void {
    if (cause && cause.phase !== 'change' && !cause.cancelled) this.began.add(cause.action);
  }

  resumed(cause: ActionEvent | undefined): void {
    if (cause && this.began.has(cause.action)) this.known.add(cause.action);
    this.began.clear();
  }
}
