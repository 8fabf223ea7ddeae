import type { ActionEvent } from '../../core/events/events.js';

/** For a pause that came from elsewhere, such as a lost focus or a loop that polls. */
const PAUSE_NAME = /pause|resume|^menu$/i;

/**
 * The actions of the game that a pause lets through, since the player could not resume without
 * them: the one whose handler paused, any that has both paused and resumed, and those named so.
 * `PausedGame` adds the actions of Escape and Start.
 */
export class PauseKeys {
  private readonly began = new Set<string>();
  private readonly known = new Set<string>();

  has(action: string): boolean {
    return this.began.has(action) || this.known.has(action) || PAUSE_NAME.test(action);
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
