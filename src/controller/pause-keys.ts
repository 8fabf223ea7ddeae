import type { Binding } from '../core/bindings/bindings.js';
import type { InputMap } from '../core/bindings/input-map.js';
import type { ActionEvent } from '../core/events/events.js';

/** For a pause that came from elsewhere, such as a lost focus or a loop that polls. */
const PAUSE_NAME = /pause|resume|^menu$/i;

/** Players expect these to work in a pause, whatever their action is called. */
const SYSTEM_BUTTONS: readonly Binding[] = ['Escape', 'Pause', 'PadStart'];

/**
 * The actions of the game that a pause lets through, since the player could not resume without
 * them: the one whose handler paused, any that has both paused and resumed, those named so, and
 * those that the game binds to Escape or Start.
 */
export class PauseKeys {
  private readonly began = new Set<string>();
  private readonly known = new Set<string>();

  has(action: string): boolean {
    return this.began.has(action) || this.known.has(action) || PAUSE_NAME.test(action);
  }

  /** Takes the game's own map, since a player's rebinding does not change what an action is for. */
  learn(defaults: InputMap): void {
    for (const [action, bindings] of Object.entries(defaults))
      if (bindings.some((bound) => SYSTEM_BUTTONS.includes(bound))) this.known.add(action);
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
