import type { Subscription } from 'rxjs';
import {
  checkHost,
  type HostInput,
  type InputHost,
  type InputStatus,
} from '../controls/input-host.js';
import { playerOf } from '../controls/seat-keys.js';
import { applyOptions } from '../core/bindings/action-options.js';
import type { ActionEvent } from '../core/events/events.js';
import { CLAIM_PRIORITY, GAME, MASTER } from '../core/layers/input-states.js';
import { HostReasons } from './host-reasons.js';
import { checkOptions, Inspector, type InspectorOptions } from './inspector.js';
import type { LayerView } from './layer-views.js';

/** The active states come first, in their order. `isUnseated`: such a device does not reach the game. */
function viewsOf({ states, active, claimed }: InputStatus, isUnseated: boolean): LayerView[] {
  const fixed = { observes: false, suppressSubsets: true };
  const views = [...new Set([...active, ...Object.keys(states)])].flatMap((name) => {
    const { priority = 1, claims, resume = false, options = {} } = states[name];
    const map = applyOptions(states[name].map, options);
    if (name === MASTER && Object.keys(map).length === 0) return [];
    const isActive = active.includes(name) && !(isUnseated && name === GAME);
    return { name, priority, resume, map, claims: claims && [...claims, map], isActive, ...fixed };
  });
  if (claimed.length === 0) return views;
  const menu = {
    name: 'open menu',
    priority: CLAIM_PRIORITY,
    resume: false,
    map: {},
    claims: claimed,
  };
  return [{ ...menu, isActive: true, ...fixed }, ...views];
}

/** Shows the inspector for a controller or a `pipeHost`, until you unsubscribe or that is disposed. */
export function inspectController<A extends string>(
  host: InputHost<A>,
  options: InspectorOptions = {},
): Subscription {
  checkHost('inspectController: the first argument', host);
  checkOptions('inspectController', options);
  const reasons = new HostReasons(host);
  const inspector = new Inspector(
    {
      now: () => host.clock.now(),
      threshold: host.status().threshold,
      hasPlayers: !!host.status().players,
      reportsActions: !!host.action$,
      missedKey: 'never reached the game: is the focus in its keyboard target?',
      explain: (press, ofLayers) => reasons.explain(press, ofLayers),
    },
    options,
  );
  const { subscription } = inspector;
  const shown: string[] = [];
  const follow = (): void => {
    const statuses = reasons.refresh();
    const [{ players, isPlaying }] = statuses;
    statuses.forEach((status, player) => {
      const views = viewsOf(status, !!players && !player);
      const json = JSON.stringify(views);
      // With several players, a change of the device in use comes at nearly every press.
      if (json !== shown[player]) inspector.setLayers(views, player);
      shown[player] = json;
    });
    // During a playback the seats are the tape's, and say nothing of live input.
    if (!players || isPlaying) return;
    inspector.reseat((event) => playerOf(players, event));
    for (const [press, finding] of reasons.joins.corrections(players))
      inspector.amend(press, finding);
  };
  // A host starts `input$` with what is held, synchronously.
  let isOpening = true;
  const onInput = (event: HostInput): void => {
    inspector.input(event, isOpening);
    reasons.endEvent();
  };
  const onAction = (event: ActionEvent): void => {
    inspector.action(event);
    if (!isOpening) reasons.noteAction(event);
  };
  const close = (): void => subscription.unsubscribe();
  const ending = { error: close, complete: close };
  follow();
  subscription.add(host.change$.subscribe({ next: follow, ...ending }));
  subscription.add(host.input$.subscribe({ next: onInput, error: close }));
  subscription.add(host.action$?.subscribe({ next: onAction, ...ending }));
  isOpening = false;
  return subscription;
}
