import type { Control } from '../core/controls.js';
import type { ActionEvent, RawInput } from '../core/events.js';
import type { InputState } from './options.js';

/**
 * Whatever changes a controller is raw input of the device `'game'`, so a tape holds it and a
 * replay needs nothing else. These are stored: docs/formats.md lists them.
 */
export type Command =
  | [name: 'define', state: string, definition: Omit<InputState, 'through'>]
  | [name: 'enter' | 'leave', state: string]
  /** Between these two, input brings a new run up to date and is not reported. */
  | [name: 'prime']
  | [name: 'begin', unseen: readonly ActionEvent[], isPaused: boolean]
  | [name: 'pause' | 'resume' | 'reset' | 'tick']
  /** Keeps input from all states, while a binding is being captured. */
  | [name: 'block' | 'unblock'];

export const COMMAND = 'GameCommand' as Control;

export const commandInput = (...command: Command): RawInput => ({
  device: 'game',
  control: COMMAND,
  value: 0,
  id: JSON.stringify(command),
});

/** The control by which code works an action. Every action is bound to its own. */
export const triggerOf = (action: string): Control => `Game:${action}:Trigger` as Control;
