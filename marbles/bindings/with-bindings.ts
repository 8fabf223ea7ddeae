import type { Fields } from '../../src/core/events/lane-name.js';
import type { StreamedRecording, TimedEvent } from '../../src/core/events/recording.js';
import { isTapedValue } from '../../src/core/events/taped-values.js';
import { check, checkOneOf } from '../../src/core/support/check.js';
import { didYouMean } from '../../src/core/support/nearest.js';
import { quote } from '../../src/core/support/result.js';
import { commandOfEvent, eventOfCommand } from '../../src/tape/commands.js';
import { controllerSetupOf, tapedMapReader, type ControllerSetup } from '../input-maps.js';
import { CurrentStates } from './current-states.js';
import { renameInCommand, renameInEvent, renameInMap, triggeredBy, type Rename } from './rename.js';

export interface BindingsOptions {
  /** With `'current'`, the tape's keys and buttons go through the game's bindings of today. Default: `'taped'`. */
  readonly bindings?: 'taped' | 'current';
  /** Old names of actions, each mapped to its current name. */
  readonly renamed?: Readonly<Record<string, string>>;
}

const NEEDS_PIPELINE =
  "bindings: 'current' needs the game's input to be the controllerPipeline itself, and not a function around it.";

function renamerOf(renamed: Readonly<Record<string, string>>, setup?: ControllerSetup): Rename {
  const names = new Map(Object.entries(renamed ?? {}));
  const isValid =
    typeof renamed === 'object' &&
    !(Symbol.iterator in renamed) &&
    [...names.values()].every((name) => typeof name === 'string');
  check(isValid, 'renamed', "each old name with its new one, as in { jump: 'hop' }", renamed);
  const actions = [...(setup?.states.values() ?? [])].flatMap(({ map }) => Object.keys(map));
  for (const [old, name] of setup ? names : []) {
    if (!actions.includes(name))
      throw new RangeError(
        `renamed: the game has no action ${quote(name)}.${didYouMean(name, actions)}`,
      );
    if (actions.includes(old))
      throw new RangeError(`renamed: the game still has the action ${quote(old)}.`);
  }
  return (action) => names.get(action) ?? action;
}

/** The recording as these options have it played. The one that is given stays as it is. */
export function withBindings<Event>(
  recording: StreamedRecording<Event>,
  input: unknown,
  { bindings, renamed }: BindingsOptions,
): StreamedRecording<Event> {
  checkOneOf('bindings', bindings, ['taped', 'current']);
  const isCurrent = bindings === 'current';
  if (!isCurrent && renamed === undefined) return recording;
  const setup = controllerSetupOf(input);
  const rename = renamerOf(renamed ?? {}, setup);
  const states = isCurrent && setup ? new CurrentStates(setup) : undefined;
  const mapIn = tapedMapReader();
  /** By control, the map that a pipe's tape starts with. */
  const firstMaps = new Map<unknown, unknown>();

  function rewrite(time: number, event: Fields): Fields {
    const command = commandOfEvent(event);
    if (command) {
      if (isCurrent && !states && command.type === 'define') throw new TypeError(NEEDS_PIPELINE);
      const named = renameInCommand(command, rename);
      return { ...event, ...eventOfCommand(states?.rewrite(named) ?? named) };
    }
    const map = isTapedValue(event) && mapIn(event);
    if (map) {
      const { id, ...reset } = event;
      if (time === 0) firstMaps.set(event.control, id);
      // Without an `id`, a taped value goes back to its initial one.
      if (isCurrent && firstMaps.get(event.control) === id) return reset;
      return { ...event, id: JSON.stringify(renameInMap(map, rename)) };
    }
    const named = renameInEvent(event, rename);
    const action = triggeredBy(named);
    if (action !== undefined) states?.checkAction(action);
    return named;
  }

  const events: TimedEvent<Event>[] = [];
  for (const { time, event } of recording.events)
    events.push({ time, event: event && (rewrite(time, event) as Event) });
  return { ...recording, events };
}
