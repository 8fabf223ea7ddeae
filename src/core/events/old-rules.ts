import { isPad } from '../controls/controls.js';
import type { RawInput } from './events.js';

/** The `rules` of a recording from before format version 3. */
export const OLD_RULES = 2;

/** Whether the event means something else today. */
export const dependsOnRules = (event: unknown): event is RawInput =>
  isPad((event as Partial<RawInput> | undefined)?.device ?? 'game');
