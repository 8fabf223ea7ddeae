import type { InputHost } from '../../controls/input-host.js';
import { heardBy } from '../../core/bindings/bindings.js';
import type { Control } from '../../core/controls/controls.js';
import { MASTER } from '../../core/layers/input-states.js';

/** Every control that the game binds for any player, but for the master's and the pause key, by which it may close the menu. */
export function controlsOfGame(host: InputHost): Control[] {
  const seats = host.status().players?.seats ?? [];
  const bound = [0, ...seats.map(({ player }) => player)].flatMap((player) =>
    Object.entries(host.status(player).states).flatMap(([state, { map, isPauseKey }]) =>
      Object.entries(map).map(([action, bindings]) => ({
        controls: bindings.flatMap(heardBy) as Control[],
        isWayOut: state === MASTER || isPauseKey(action),
      })),
    ),
  );
  const waysOut = new Set(bound.flatMap(({ controls, isWayOut }) => (isWayOut ? controls : [])));
  return bound.flatMap(({ controls }) => controls).filter((control) => !waysOut.has(control));
}
