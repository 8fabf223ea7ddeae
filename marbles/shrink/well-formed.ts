import { isPosition } from '../../src/core/controls/control-kind.js';
import type { Fields } from '../../src/core/events/lane-name.js';
import type { TimedEvent } from '../../src/core/events/recording.js';

export type Timed = TimedEvent<Fields>;

const laneOf = ({ action, player, device, control }: Fields): string =>
  action === undefined ? `${device}.${control}` : `${player}:${action}`;

/** Motion, positions, connections and commands need no partner, and repeat without harm. */
const standsAlone = (event: Fields): boolean =>
  !!event.delta ||
  event.id !== undefined ||
  isPosition(event.control ?? '') ||
  event.value === undefined;

export const isRest = (event: Fields): boolean =>
  !standsAlone(event) && (event.phase === 'release' || event.value === 0);

/** Groups events from leaving rest to coming back: a press with its changes and its release. */
export function gesturesOf(events: readonly Timed[]): Timed[][] {
  const gestures: Timed[][] = [];
  const open = new Map<string, Timed[]>();
  for (const timed of events) {
    const { event } = timed;
    const lane = laneOf(event);
    const isSingle = standsAlone(event) && event.control !== 'PadConnected';
    let gesture = isSingle ? undefined : open.get(lane);
    if (!gesture) gestures.push((gesture = []));
    gesture.push(timed);
    if (isSingle) continue;
    if (event.value === 0) open.delete(lane);
    else open.set(lane, gesture);
  }
  return gestures;
}

function isRedundant(event: Fields, last: Fields | undefined, isPressed: boolean): boolean {
  if (event.phase === 'press') return isPressed;
  if (event.phase === 'hold' || event.phase === 'release') return !isPressed;
  const { value = 0, x = 0, y = 0 } = last ?? {};
  return event.value === value && (event.x ?? 0) === x && (event.y ?? 0) === y;
}

/** Drops what the removal of other events has orphaned, so that edges still alternate. */
export function withoutOrphans(events: readonly Timed[]): Timed[] {
  const lanes = new Map<string, { last: Fields; isPressed: boolean }>();
  return events.filter(({ event }) => {
    if (standsAlone(event)) return true;
    const { last, isPressed = false } = lanes.get(laneOf(event)) ?? {};
    if (isRedundant(event, last, isPressed)) return false;
    lanes.set(laneOf(event), {
      last: event,
      isPressed: event.phase === 'press' || (isPressed && event.phase !== 'release'),
    });
    return true;
  });
}

/** Whether each of these pads sends input only while it is connected. */
export function arePadsConnected(
  events: readonly Timed[],
  pads: ReadonlySet<string | undefined>,
): boolean {
  const connected = new Set<string | undefined>();
  return events.every(({ event: { device, control, value } }) => {
    if (control !== 'PadConnected') return !pads.has(device) || connected.has(device);
    return value ? connected.add(device) : connected.delete(device) || !pads.has(device);
  });
}
