import type { ActionEvent } from './events.js';

/** The action of a message's event. It is never down, and its `message` is the JSON of a name and a value. */
export const MESSAGE = 'GameMessage';

export interface EventWithMessage extends ActionEvent {
  readonly message?: string;
}

export const messageEvent = (name: string, data: unknown): EventWithMessage => ({
  action: MESSAGE,
  phase: 'change',
  value: 0,
  message: JSON.stringify([name, data]),
});
