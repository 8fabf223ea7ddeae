// A controller as an `InputHost` shows it.

import { filter, map, type Observable } from 'rxjs';
import type { HostInput, InputStatus } from '../controls/input-host.js';
import type { RawInput } from '../core/events/events.js';
import type { ActionLayer } from '../core/layers/action-layer.js';
import { checkPlayer } from '../core/support/check.js';
import { COMMAND, isFromCode } from '../tape/commands.js';
import type { ControllerCore } from './core.js';

export function hostInput(core: ControllerCore): Observable<HostInput> {
  const { session } = core;
  const held = (): HostInput[] =>
    session.live.players.flatMap(({ stack }, player) =>
      stack.held().map((event) => (core.maxPlayers ? { ...event, player } : event)),
    );
  const withPlayer = (event: RawInput): HostInput => {
    const { group } = session.live;
    return group ? { player: group.lastPlayer ?? null, ...event } : event;
  };
  return core.whileRunning(session.raw, held).pipe(
    filter(({ control }) => control !== COMMAND && !isFromCode(control)),
    map(withPlayer),
  );
}

export function hostStatus(core: ControllerCore, player = 0): InputStatus {
  const { session, registry, handlers } = core;
  const { current, live, devices } = session;
  if (player) checkPlayer('status', player, core.maxPlayers);
  const canToggle = (action: string): boolean => !handlers.pauseKeys.live.has(action);
  const states = [...registry.states].map(([name, { priority, claims, resume }]) => {
    const isEntered = current.players[player].isEntered(name);
    const settings = registry.settings.of(name, player);
    return [name, { priority, claims, resume, isEntered, canToggle, ...settings }] as const;
  });
  const layers = live.players[player].stack.router.active as readonly ActionLayer[];
  return {
    states: Object.fromEntries(states),
    active: layers.map(({ spec }) => spec.name).filter((name) => registry.states.has(name)),
    threshold: registry.setup.threshold ?? {},
    isPaused: current.isPaused,
    isPlaying: !!session.playback,
    blockedFor: core.blockedFor(player),
    pads: [...devices.pads.values()],
    padSettings: registry.settings.pads,
    device: devices.current,
    players: current.group?.status,
  };
}
