import type { InputState } from '../controller/pipeline/options.js';
import type { Control } from '../core/controls/controls.js';
import {
  planarInput,
  type ActionEvent,
  type RawInput,
  type Vector,
} from '../core/events/events.js';
import { check } from '../core/support/check.js';

/**
 * Whatever changes a controller is raw input of the device `'game'`, so a tape holds it and a
 * replay needs nothing else. These are stored: docs/formats.md lists them.
 */
export type Command =
  | [name: 'define', state: string, definition: Omit<InputState, 'through'>]
  | [name: 'enter' | 'leave' | 'remove', state: string]
  /** Between these two, input brings a new run up to date and is not reported. */
  | [name: 'prime', fps?: number | 'variable']
  | [name: 'begin', unseen: readonly ActionEvent[], isPaused: boolean]
  | [name: 'pause' | 'resume' | 'reset' | 'tick']
  /** Keeps input from all states, while a binding is being captured. */
  | [name: 'block' | 'unblock'];

/** The control of a controller's commands, whose `id` holds them as JSON. */
export const COMMAND = 'GameCommand' as Control;

export const commandInput = (...command: Command): RawInput => ({
  device: 'game',
  control: COMMAND,
  value: 0,
  id: JSON.stringify(command),
});

export const TICK = /* @__PURE__ */ commandInput('tick');

/** The control by which code works an action. Every action is bound to its own. */
export const triggerOf = (action: string): Control => `Game:${action}:Trigger` as Control;

export const isTrigger = (control: string): boolean => control.endsWith(':Trigger');

export function triggerInput(action: string, value: number | Vector): RawInput {
  const control = triggerOf(action);
  const event: RawInput =
    typeof value === 'number'
      ? { device: 'game', control, value: value + 0 }
      : planarInput('game', control, value.x, value.y);
  check(Number.isFinite(event.value), 'trigger: value', 'finite', event.value);
  return event;
}
