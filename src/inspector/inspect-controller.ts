import type { Subscription } from 'rxjs';
import type { Controller } from '../controller/live/controller.js';
import type { GameController } from '../controller/live/game-controller.js';
import { MASTER } from '../controller/pipeline/options.js';
import type { Session } from '../controller/recording/deck.js';
import type { RawInput } from '../core/events/events.js';
import { check } from '../core/support/check.js';
import { COMMAND, isTrigger, TICK } from '../tape/commands.js';
import { checkOptions, Inspector, type InspectorOptions } from './inspector.js';
import type { LayerView } from './shadow.js';

function viewsOf({ session, states }: GameController): LayerView[] {
  const { layers, isBlocked } = session.live;
  return [...layers.values()]
    .filter(({ name }) => Object.hasOwn(states, name))
    .sort((a, b) => b.changedAt - a.changedAt)
    .map(({ name, priority, resume, isEntered, definition: { map, claims } }) => ({
      name,
      priority,
      resume,
      map,
      isActive: isEntered && !isBlocked,
      claims: claims && [...claims, map],
      observes: false,
      suppressSubsets: true,
    }))
    .filter(({ name, map }) => name !== MASTER || Object.keys(map).length > 0);
}

function hindranceOf({ live, playing }: Session): string | undefined {
  if (playing) return 'a recording is playing, so only the state master gets live input';
  if (live.isBlocked) return 'a binding is being captured';
  return live.isPaused ? 'the controller is paused, so onTick does not run' : undefined;
}

/** Shows the inspector for a controller, until you unsubscribe or the controller is disposed. */
export function inspectController<A extends string>(
  controller: Controller<A>,
  options: InspectorOptions = {},
): Subscription {
  const inspected = controller as unknown as GameController;
  const { session, clock, threshold } = inspected;
  check(!!session, 'inspectController: the first argument', 'a controller', typeof controller);
  checkOptions('inspectController', options);
  const inspector = new Inspector(
    { now: () => clock.now(), threshold, hasActions: true, hindrance: () => hindranceOf(session) },
    options,
  );
  const { subscription } = inspector;
  const input = (event: RawInput): void => {
    if (event === TICK) return;
    if (event.control === COMMAND) inspector.setLayers(viewsOf(inspected));
    else if (!isTrigger(event.control)) inspector.input(event);
  };
  inspector.setLayers(viewsOf(inspected));
  session.live.held().forEach(input);
  subscription.add(controller.action$.subscribe((event) => inspector.action(event)));
  subscription.add(
    controller.raw$.subscribe({ next: input, complete: () => subscription.unsubscribe() }),
  );
  return subscription;
}
