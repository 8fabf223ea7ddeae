import type { Subscription } from 'rxjs';
import type { Controller } from '../controller/controller.js';
import type { GameController } from '../controller/game-controller.js';
import { MASTER } from '../engine/setup.js';
import type { SeatedPlayers } from '../players/seated-players.js';
import type { Session } from '../recording/session.js';
import type { RawInput } from '../core/events/events.js';
import type { ActionLayer } from '../core/layers/action-layer.js';
import type { LayerStack } from '../core/layers/layer-stack.js';
import { check } from '../core/support/check.js';
import { COMMAND, isFromCode } from '../tape/commands.js';
import { checkOptions, Inspector, type InspectorOptions } from './inspector.js';
import { isActiveIn, layersOf, type LayerView } from './layer-views.js';

/** A layer as the game wrote it, without the controls by which code triggers its actions. */
function viewOf(stack: LayerStack, layer: ActionLayer): LayerView {
  const { spec } = layer;
  const entries = Object.entries(spec.map ?? {});
  const map = Object.fromEntries(
    entries.map(([action, bindings]) => [action, bindings.slice(0, -1)]),
  );
  return { ...spec, map, claims: spec.claims?.with(-1, map), isActive: isActiveIn(stack, layer) };
}

const viewsOf = (stack: LayerStack): LayerView[] =>
  layersOf(stack)
    .map((layer) => viewOf(stack, layer))
    .filter(({ name, map = {} }) => name !== MASTER || Object.keys(map).length > 0);

function hindranceOf({ live, playback }: Session): string | undefined {
  if (playback) return 'a recording is playing, so only the state master gets live input';
  if (live.players.some(({ isBlocked }) => isBlocked)) return 'a binding is being captured';
  return live.isPaused
    ? 'the controller is paused, so only its menus and its pause key get input'
    : undefined;
}

/** Shows the inspector for a controller, until you unsubscribe or the controller is disposed. */
export function inspectController<A extends string>(
  controller: Controller<A>,
  options: InspectorOptions = {},
): Subscription {
  const { session, clock, threshold } = controller as unknown as GameController;
  check(!!session, 'inspectController: the first argument', 'a controller', typeof controller);
  checkOptions('inspectController', options);
  const stacks = (): LayerStack[] => session.live.players.map(({ stack }) => stack);
  const actor =
    session.live.group &&
    ((): number | undefined => (session.live.group as SeatedPlayers).lastPlayer);
  const inspector = new Inspector(
    { now: () => clock.now(), threshold, stacks, actor, hindrance: () => hindranceOf(session) },
    options,
  );
  const { subscription } = inspector;
  const showLayers = (): void =>
    stacks().forEach((stack, player) => inspector.setLayers(viewsOf(stack), player));
  const input = (event: RawInput): void => {
    if (isFromCode(event.control)) inspector.noteLevels();
    else if (event.control !== COMMAND) inspector.input(event);
  };
  const close = (): void => subscription.unsubscribe();
  showLayers();
  // Whose a held control is can be told only as its event passes.
  (actor ? [...stacks()[0].connections.values()] : stacks()[0].held()).forEach(input);
  subscription.add(session.routings.stream.subscribe(showLayers));
  subscription.add(session.raw.stream.subscribe({ next: input, error: close }));
  subscription.add(
    controller.action$.subscribe({
      next: (event) => inspector.action(event),
      error: close,
      complete: close,
    }),
  );
  return subscription;
}
