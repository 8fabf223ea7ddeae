import type { Control } from '../controls/controls.js';
import type { ActionEvent, RawInput } from './events.js';

/** The control of an event that holds a controller's command or a message, as JSON in its `id`. */
export const COMMAND = 'GameCommand' as Control;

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

/** The event of a message, if the raw input is one of `gameMessages`. */
export function messageOfInput({ control, id = '[]' }: RawInput): ActionEvent | undefined {
  if (control !== COMMAND) return undefined;
  const [type, name, data] = JSON.parse(id) as [string, string, unknown];
  return type === 'message' ? messageEvent(name, data) : undefined;
}
