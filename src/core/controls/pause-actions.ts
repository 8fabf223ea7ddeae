import type { Binding } from '../bindings/bindings.js';

/** Players expect these to work in a pause, whatever their action is called. */
const SYSTEM_BUTTONS: readonly Binding[] = ['Escape', 'Pause', 'PadStart'];

/** Whether an action's name or its default bindings say that it pauses the game. */
export const looksLikePause = (action: string, defaults: readonly Binding[] = []): boolean =>
  /pause|resume|^menu$/i.test(action) || defaults.some((bound) => SYSTEM_BUTTONS.includes(bound));
