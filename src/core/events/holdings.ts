import { isPosition } from '../controls/control-kind.js';
import {
  actionEvent,
  cancelInput,
  type ActionEvent,
  type ActionValue,
  type CancelReason,
  type RawInput,
} from './events.js';
import { isTapedValue } from './taped-values.js';

type Tracked = Partial<RawInput & ActionEvent>;

interface Holding {
  event: Tracked;
  isPressed: boolean;
  /** Orders holdings by when they left rest; 0 at rest. */
  since: number;
}

/** A `tapedValue` counts as held until it is cancelled. */
const isAway = (event: Tracked): boolean =>
  Boolean(event.value || event.x || event.y || (event.id && isTapedValue(event)));

/** Knows what a stream of raw input, action values or action events holds. Ignores other events. */
export class Holdings<T> {
  /** By control or action; a control has one holding per device. */
  private readonly byName = new Map<string, Holding[]>();
  private count = 0;

  track(given: T): void {
    const event = given as Tracked | null | undefined;
    const name = event?.control ?? event?.action;
    if (name === undefined || typeof event?.value !== 'number' || event.delta) return;
    const holding = this.holdingOf(name, event);
    holding.event = event;
    if (event.phase && event.phase !== 'change') holding.isPressed = event.phase !== 'release';
    holding.since = holding.isPressed || isAway(event) ? holding.since || ++this.count : 0;
  }

  /** The events that bring a newcomer up to date, in the order that things went down. */
  held(): T[] {
    return this.away().map(({ event, isPressed }) => {
      const level = { ...event };
      delete level.cancelled;
      delete level.ticks;
      if (level.phase) level.phase = isPressed ? 'press' : 'change';
      return level as T;
    });
  }

  /** The events that take everything back to rest. A pad leaves after its controls. */
  cancellations(cancelled: CancelReason): T[] {
    const falls: unknown[] = [];
    const departures: unknown[] = [];
    for (const { event, isPressed } of this.away()) {
      if (event.control === 'PadConnected') departures.push({ ...event, value: 0, cancelled });
      else if (event.control === undefined) {
        if (event.value || isPressed) falls.push(cancelAction(event, isPressed, cancelled));
      } else if (!isPosition(event.control)) falls.push(cancelInput(event as RawInput, cancelled));
    }
    return falls.concat(departures) as T[];
  }

  private holdingOf(name: string, event: Tracked): Holding {
    let holdings = this.byName.get(name);
    if (!holdings) this.byName.set(name, (holdings = []));
    for (const holding of holdings) if (holding.event.device === event.device) return holding;
    return holdings[holdings.push({ event, isPressed: false, since: 0 }) - 1];
  }

  private away(): Holding[] {
    const holdings = [...this.byName.values()].flat();
    return holdings.filter(({ since }) => since > 0).sort((a, b) => a.since - b.since);
  }
}

function cancelAction(event: Tracked, isPressed: boolean, cancelled: CancelReason): ActionValue {
  const { action = '', phase, x } = event;
  const rest = x === undefined ? { value: 0, cancelled } : { value: 0, x: 0, y: 0, cancelled };
  return phase ? actionEvent(action, isPressed ? 'release' : 'change', rest) : { action, ...rest };
}
