import type { ControllerFactory } from '../controller/game-controller.js';
import { checkPlayerOptions, type PlayerOptions } from '../core/players/seats.js';
import type { LocalPlayers } from '../engine/options.js';
import type { GroupFactory } from '../engine/player-group.js';
import { SeatedPlayers } from './seated-players.js';
import { MultiplayerController } from './multiplayer-controller.js';

/**
 * Makes a controller one for several players, as the option `players` of `createController` or of
 * `controllerPipeline`. A device joins by a press, which does nothing else.
 */
export function localPlayers(options: PlayerOptions = {}): LocalPlayers {
  checkPlayerOptions('localPlayers', options);
  const { maxPlayers = 4, join, keyboardSeats } = options;
  // A copy as a tape would hold it, so that the two cannot differ.
  const fixed = {
    maxPlayers,
    ...(JSON.parse(JSON.stringify({ join, keyboardSeats })) as PlayerOptions),
  };
  const players: GroupFactory & ControllerFactory = {
    maxPlayers,
    options: fixed,
    groupOf: (engine) => new SeatedPlayers(engine, fixed),
    controllerOf: (map, all) => new MultiplayerController(map, all, fixed),
  };
  return players;
}
