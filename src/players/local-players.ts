import { checkPlayerOptions, type PlayerOptions } from '../core/players/seats.js';
import type { ControllerOptions } from '../controller/options.js';
import type { Engine } from '../engine/engine.js';
import type { LocalPlayers } from '../engine/options.js';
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
  return {
    maxPlayers,
    groupOf: (engine: Engine) => new SeatedPlayers(engine, fixed),
    controllerOf: (map, controllerOptions: ControllerOptions) =>
      new MultiplayerController(map, controllerOptions),
  };
}
