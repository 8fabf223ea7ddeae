import { Subscription } from 'rxjs';
import { checkWhose } from '../controls/check-whose.js';
import type { WhoseControls } from '../controls/controls-types.js';
import type { InputHost } from '../controls/input-host.js';
import { playerOf } from '../controls/seat-keys.js';
import { defaultDeviceOf } from '../core/controls/control-kind.js';
import type { Control } from '../core/controls/controls.js';
import { GAME } from '../core/layers/input-states.js';
import { actionsOf } from '../core/rebinding/map-edits.js';
import { actionName, type ActionNames } from './action-names.js';

export interface ShowActionOptions<A extends string = string> extends WhoseControls {
  /** As the controls menu takes them. */
  readonly names?: ActionNames<A>;
}

/**
 * Keeps an element showing the name of the action that a control is bound to, until you unsubscribe:
 * the label of a touch button. With players it is by default that of whoever has the device, or else player 1's.
 */
export function showAction<A extends string>(
  target: Element,
  host: InputHost<A>,
  control: Control,
  { names, state = GAME, player }: ShowActionOptions<NoInfer<A>> = {},
): Subscription {
  checkWhose(host, state, player);
  function show(): void {
    const { players } = host.status();
    const whose =
      player ??
      (players && (playerOf(players, { device: defaultDeviceOf(control), control }) || 1));
    const { states } = host.status(whose);
    if (!Object.hasOwn(states, state)) return;
    const actions = actionsOf(states[state].map, control);
    const text = actions.map((action) => actionName(action, names)).join(', ');
    if (target.textContent !== text) target.textContent = text;
  }
  show();
  const changes = host.change$.subscribe(show);
  return new Subscription(() => changes.unsubscribe());
}
