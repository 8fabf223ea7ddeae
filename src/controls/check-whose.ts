import { check, checkPlayer, stateNamed } from '../core/support/check.js';
import { checkHost, type InputHost } from './input-host.js';

/** Throws unless the host has this state and this player. `showPrompt` takes the options of `playerControls`, and so its errors. */
export function checkWhose(host: InputHost, state: string, player: number | undefined): void {
  checkHost('playerControls: the first argument', host);
  if (player !== undefined) {
    const { players } = host.status();
    check(!!players, 'playerControls: player', 'left out without localPlayers', player);
    checkPlayer('playerControls: player', player, players!.maxPlayers);
  }
  stateNamed(host.status(player).states, state);
}
