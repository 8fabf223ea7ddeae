import type { Subscription } from 'rxjs';
import { checkHost, type InputHost, type InputStatus } from '../controls/input-host.js';
import { applyOptions } from '../core/bindings/action-options.js';
import { GAME, MASTER } from '../core/layers/input-states.js';
import { checkOptions, Inspector, type InspectorOptions } from './inspector.js';
import type { LayerView } from './layer-views.js';

/** The active states come first, in their order. `isUnseated`: such a device does not reach the game. */
function viewsOf({ states, active }: InputStatus, isUnseated: boolean): LayerView[] {
  return [...new Set([...active, ...Object.keys(states)])].flatMap((name) => {
    const { priority = 1, claims, resume = false, options = {} } = states[name];
    const map = applyOptions(states[name].map, options);
    if (name === MASTER && Object.keys(map).length === 0) return [];
    const isActive = active.includes(name) && !(isUnseated && name === GAME);
    const fixed = { observes: false, suppressSubsets: true };
    return { name, priority, resume, map, claims: claims && [...claims, map], isActive, ...fixed };
  });
}

function hindranceOf({ isPlaying, blockedFor, isPaused }: InputStatus): string | undefined {
  if (isPlaying) return 'a recording is playing, so only the state master gets live input';
  if (blockedFor === 'capture') return 'a binding is being captured';
  if (blockedFor) return 'a menu is keeping input from the game';
  return isPaused
    ? 'the controller is paused, so only its menus and its pause key get input'
    : undefined;
}

/** Shows the inspector for a controller or a `pipeHost`, until you unsubscribe or that is disposed. */
export function inspectController<A extends string>(
  host: InputHost<A>,
  options: InspectorOptions = {},
): Subscription {
  checkHost('inspectController: the first argument', host);
  checkOptions('inspectController', options);
  const { threshold, players } = host.status();
  const numbers = Array.from({ length: (players?.maxPlayers ?? 0) + 1 }, (_, number) => number);
  /** By player, as of the last `change$`. An event is explained by how things stood when it came. */
  let statuses: InputStatus[] = [];
  const inspector = new Inspector(
    {
      now: () => host.clock.now(),
      threshold,
      reportsActions: !!host.action$,
      hindrance: (player) => hindranceOf(statuses[player]),
      isPaused(layer, player): boolean {
        const { isPaused, states, active } = statuses[player];
        return isPaused && states[layer]?.isEntered && !active.includes(layer);
      },
    },
    options,
  );
  const { subscription } = inspector;
  const shown: string[] = [];
  const showLayers = (): void => {
    statuses = numbers.map((player) => host.status(player));
    statuses.forEach((status, player) => {
      const views = viewsOf(status, !!players && !player);
      const json = JSON.stringify(views);
      // With several players, a change of the device in use comes at nearly every press.
      if (json !== shown[player]) inspector.setLayers(views, player);
      shown[player] = json;
    });
  };
  const close = (): void => subscription.unsubscribe();
  const ending = { error: close, complete: close };
  showLayers();
  subscription.add(host.change$.subscribe({ next: showLayers, ...ending }));
  subscription.add(
    host.input$.subscribe({ next: (event) => inspector.input(event), error: close }),
  );
  subscription.add(
    host.action$?.subscribe({ next: (event) => inspector.action(event), ...ending }),
  );
  return subscription;
}
