import type { ActionEvent, CancelReason } from '../events/events.js';

/** The state machine behind `toggle` and the player's Toggle option: one press on, the next off. */
export class Toggles {
  private readonly on = new Set<string>();

  /** Without `actions`, every action toggles. */
  constructor(public actions?: readonly string[]) {}

  has(action: string): boolean {
    return this.actions?.includes(action) ?? true;
  }

  /** What the event becomes, if anything. */
  pass(event: ActionEvent): ActionEvent | undefined {
    const { action, phase } = event;
    if (!this.has(action)) return event;
    if (phase !== 'press') return undefined;
    if (this.on.delete(action)) return { action, phase: 'release', value: 0 };
    this.on.add(action);
    return { action, phase, value: 1 };
  }

  /** Switches off the actions that pass the test, or all, and returns their releases. */
  switchOff(cancelled?: CancelReason, test?: (action: string) => boolean): ActionEvent[] {
    const ended = [...this.on].filter((action) => test?.(action) ?? true);
    for (const action of ended) this.on.delete(action);
    const rest = { phase: 'release' as const, value: 0, ...(cancelled && { cancelled }) };
    return ended.map((action) => ({ action, ...rest }));
  }
}
