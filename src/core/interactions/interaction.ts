import type { ActionEvent, ActionValue } from '../events/events.js';
import { withReading } from './pressed-actions.js';

/** A moment at which an interaction fired, with the action's level while it was down. */
export interface Interaction<A extends string = string> extends ActionValue<A> {
  readonly interaction: 'longPress' | 'quickTap' | 'multiTap' | 'autoRepeat' | 'inputBuffer';
}

export const interactionOf = <A extends string>(
  interaction: Interaction['interaction'],
  event: ActionEvent<A>,
): Interaction<A> => withReading({ action: event.action, interaction, value: 0 }, event);

/** A press and its release, for an action that lasts no time. */
export const pulse = <A extends string>(
  action: A,
  reading: Omit<ActionValue, 'action'> = { value: 1 },
): ActionEvent<A>[] => [
  withReading({ action, phase: 'press' as const, value: 0 }, reading),
  reading.x === undefined
    ? { action, phase: 'release', value: 0 }
    : { action, phase: 'release', value: 0, x: 0, y: 0 },
];
