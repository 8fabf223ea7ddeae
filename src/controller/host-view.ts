// A controller as an `InputHost` shows it.

import { filter, map, type Observable } from 'rxjs';
import type { HostInput, InputStatus } from '../controls/input-host.js';
import type { Control } from '../core/controls/controls.js';
import type { ActionLayer } from '../core/layers/action-layer.js';
import { CLAIM_PRIORITY } from '../core/layers/input-states.js';
import { check } from '../core/support/check.js';
import { COMMAND, isFromCode } from '../tape/commands.js';
import type { ControllerCore } from './core.js';

export function hostInput(core: ControllerCore): Observable<HostInput> {
  const { session } = core;
  return core
    .whileRunning(session.raw, () => session.live.group?.held() ?? session.live.player.stack.held())
    .pipe(
      filter(({ control }) => control !== COMMAND && !isFromCode(control)),
      map((event) => session.live.group?.withPlayer(event) ?? event),
    );
}

export function hostStatus(core: ControllerCore, player = 0): InputStatus {
  const { session, registry, handlers } = core;
  const { current, live, devices } = session;
  check(player in current.players, 'status: player', 'a player of the game', player);
  const isPauseKey = (action: string): boolean => handlers.pauseKeys.live.has(action);
  const canToggle = (action: string): boolean => !isPauseKey(action);
  const states = [...registry.states].map(([name, { priority, claims, resume }]) => {
    const isEntered = current.players[player].isEntered(name);
    const settings = registry.settings.of(name, player);
    return [
      name,
      { priority, claims, resume, isEntered, canToggle, isPauseKey, ...settings },
    ] as const;
  });
  const layers = live.players[player].stack.router.active as readonly ActionLayer[];
  return {
    states: Object.fromEntries(states),
    active: layers.map(({ spec }) => spec.name).filter((name) => registry.states.has(name)),
    threshold: registry.setup.threshold ?? {},
    isPaused: current.isPaused,
    isPlaying: !!session.playback,
    blockedFor: core.blockedFor(player),
    claimed: layers.flatMap(({ spec }) =>
      spec.priority === CLAIM_PRIORITY ? (spec.claims as Control[]) : [],
    ),
    pads: [...devices.pads.values()],
    padSettings: registry.settings.pads,
    device: devices.current,
    players: current.group?.status,
  };
}
