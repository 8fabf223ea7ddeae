import type { ActionEvent, CancelReason } from '../events/events.js';

/** Turns some actions from "while held" into "until the next press", as a player's option. */
export class Toggles {
  private readonly on = new Set<string>();

  constructor(public actions: readonly string[]) {}

  /** What the event becomes, if anything. */
  pass(event: ActionEvent): ActionEvent | undefined {
    const { action, phase } = event;
    if (!this.actions.includes(action)) return event;
    if (phase !== 'press') return undefined;
    if (this.on.delete(action)) return { action, phase: 'release', value: 0 };
    this.on.add(action);
    return { action, phase, value: 1 };
  }

  /** Switches off all but the actions that are kept. */
  cancel(cancelled: CancelReason, kept: readonly string[] = []): ActionEvent[] {
    const ended = [...this.on].filter((action) => !kept.includes(action) && this.on.delete(action));
    return ended.map((action) => ({ action, phase: 'release', value: 0, cancelled }));
  }
}
