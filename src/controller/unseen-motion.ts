import type { Vector } from '../core/events/events.js';
import { ZERO } from '../core/frames/action-state.js';
import { withMotion } from '../core/frames/action-track.js';
import { checkPlayer } from '../core/support/check.js';
import type { Controller } from './controller.js';
import { coreOf } from './core.js';

/**
 * For a camera that turns at every display frame: an action's motion that the game's next tick will
 * show. Draw the world's angle plus this, and the two always add up to the same turn. With `localPlayers`, say whose.
 */
export function unseenMotion<A extends string>(
  controller: Controller<A>,
  action: NoInfer<A>,
  player = 0,
): Vector {
  const { players } = coreOf('unseenMotion', controller).session.current;
  if (player) checkPlayer('unseenMotion', player, players.length - 1);
  const unseen = players[player].unseen();
  return unseen.filter((event) => event.delta && event.action === action).reduce(withMotion, ZERO);
}
