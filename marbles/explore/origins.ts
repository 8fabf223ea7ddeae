import type { InputMapLike } from '../../src/core/bindings/input-map.js';
import { inMemory, type RecordingHeader } from '../../src/core/events/recording.js';
import { isTapedValue } from '../../src/core/events/taped-values.js';
import { GAME, MASTER } from '../../src/core/layers/input-states.js';
import { messageOf } from '../../src/core/support/result.js';
import { termsOf } from '../../src/game/simulation-run.js';
import { commandOfEvent } from '../../src/tape/commands.js';
import { checkDurationLimit } from '../../src/tape/limits.js';
import { withBindings } from '../bindings/with-bindings.js';
import { tapedMapReader } from '../input-maps.js';
import { recordingOf } from '../run-replay.js';
import { controlsOf, type Controls } from './controls.js';
import { isStateChange, isTickCommand } from './director.js';
import { Guide } from './guide.js';
import { hasPlayers } from './pipeline-probe.js';
import { rootOf, type Waypoint } from './route.js';
import type { Settings } from './settings.js';
import type { Timed } from './types.js';

/** The maps that a run with these events can reach. A tape brings its own. */
function mapsOf<World>(
  { maps, controller, states }: Settings<World>,
  events: readonly Timed[],
): InputMapLike[] {
  const withIds = events.filter((timed) => timed.event.id !== undefined && !isTickCommand(timed));
  if (maps) {
    const mapIn = tapedMapReader();
    const taped = withIds.map(({ event }) => (isTapedValue(event) ? mapIn(event) : undefined));
    return [...maps, ...taped.filter((map) => map !== undefined)];
  }
  const commands = withIds
    .flatMap(({ event }) => commandOfEvent(event) ?? [])
    .map((command) => (command.type === 'players' ? command.order : command));
  const entered = commands.flatMap((command) => (command.type === 'enter' ? command.state : []));
  const taped = commands.flatMap((command) =>
    command.type === 'define' ? [[command.state, command.definition] as const] : [],
  );
  const own = [...controller!.states].filter(([name]) => !taped.some(([state]) => state === name));
  const joins = controller!.seating?.join?.map((control) => ({ join: control })) ?? [];
  return [...taped, ...own]
    .filter(([name]) => states || [GAME, MASTER, ...entered].includes(name))
    .map(([, { map }]): InputMapLike => map)
    .concat(joins);
}

function controlsFor<World>(
  settings: Settings<World>,
  header: RecordingHeader,
  events: readonly Timed[],
): Controls {
  const { game, controller } = settings;
  const isShared = controller ? !!controller.seating : hasPlayers(game, header);
  const { pads = isShared ? (controller?.seating?.maxPlayers ?? 2) : 1 } = settings;
  const controls = controlsOf(mapsOf(settings, events), pads, isShared);
  if (controls.abilities.length > 0) return controls;
  throw new RangeError('explore: no action has a binding, so there is nothing to play.');
}

function checkEvents(events: readonly Timed[]): void {
  events.forEach(({ time, event }, index) => {
    if (event?.control === undefined) throw new TypeError('It holds actions, and not raw input.');
    if (!Number.isSafeInteger(time) || time < (events[index - 1]?.time ?? 0))
      throw new RangeError(`events[${index}].time is ${time}, which is not whole or not in order.`);
  });
}

/** The roots of a search: one for each tape of `from`, and one for `startup` or if there is no tape. */
export function rootsOf<World>(settings: Settings<World>): Waypoint[] {
  const { game, from, startup, states, controller } = settings;
  const levels = new Map<string, number>();
  function rootFor(header: RecordingHeader, guide?: Guide): Waypoint {
    const key = header.startup.join();
    if (!levels.has(key)) levels.set(key, levels.size);
    const events = guide?.events ?? [];
    const origin = {
      header,
      guide,
      level: levels.get(key)!,
      controls: controlsFor(settings, header, events),
    };
    const count = events.findIndex((timed) => timed.time > 0 || isTickCommand(timed));
    return rootOf(origin, events.slice(0, count < 0 ? undefined : count));
  }
  const roots = from.map((given, index) => {
    try {
      const tape = inMemory(withBindings(recordingOf(given), game.input, settings));
      checkEvents(tape.events);
      checkDurationLimit(tape.duration);
      // With `states`, the world says when a state is entered, whatever happened in the tape's run.
      const events = states ? tape.events.filter((timed) => !isStateChange(timed)) : tape.events;
      const { rules } = termsOf(tape);
      const header = {
        startup: tape.startup,
        ...(tape.fps && { fps: tape.fps }),
        ...(rules && { rules }),
      };
      return rootFor(header, new Guide(events, Math.max(tape.duration, events.at(-1)?.time ?? 0)));
    } catch (error) {
      throw new Error(`explore: from[${index}]: ${messageOf(error)}`, { cause: error });
    }
  });
  if (from.length > 0 && !startup) return roots;
  const fps = typeof controller?.fps === 'number' && { fps: controller.fps };
  return [...roots, rootFor({ startup: new Uint8Array(startup ?? []), ...fps })];
}
