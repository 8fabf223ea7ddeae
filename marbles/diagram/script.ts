import { isPlanar, isStickAxis } from '../../src/core/controls/control-kind.js';
import { isPad } from '../../src/core/controls/controls.js';
import type { RawInput } from '../../src/core/events/events.js';
import type { TimedEvent } from '../../src/core/events/recording.js';
import { controlTypo, unknownControl } from '../control-typos.js';
import { VirtualInput } from '../virtual-input.js';
import { eventOf, isPressedAfter, splitLaneName, type DiagramKind } from './lane-events.js';
import type { Fields } from './symbols.js';
import { diagramError, inOrder, type Diagram, type Lane, type Mark } from './syntax.js';

/** One thing that an input diagram does. */
export type Cue =
  | { readonly type: 'event'; readonly event: Fields }
  | { readonly type: 'tick' }
  | { readonly type: 'layer'; readonly name: string; readonly isActive: boolean };

const LAYER = 'layer.';

export const layerNamesOf = ({ lanes }: Diagram): string[] =>
  lanes.filter(({ name }) => name.startsWith(LAYER)).map(({ name }) => name.slice(LAYER.length));

function checkControlNames({ lanes }: Diagram): void {
  for (const { name, marks, spot } of lanes) {
    if (name === 'tick' || name === 'blur' || isPad(name)) continue;
    // An event in a legend can name any control, as those of a printed recording do.
    if (marks.length > 0 && marks.every(({ meaning }) => meaning.fields.control !== undefined))
      continue;
    // A name with a device is how custom controls are written.
    const { device, control } = splitLaneName(name);
    const complaint = name.includes('.') ? controlTypo(device, control) : unknownControl(name);
    if (complaint) throw diagramError(spot, complaint);
  }
}

function isOn({ symbol, spot }: Mark): boolean {
  if (symbol !== 'p' && symbol !== 'r')
    throw diagramError(spot, 'This lane takes "p" for on and "r" for off.');
  return symbol === 'p';
}

function rawEventsOf({ name }: Lane, mark: Mark, input: VirtualInput): RawInput[] {
  if (name === 'blur') return input.blur();
  if (isPad(name)) {
    const { device } = splitLaneName(name);
    return isOn(mark) ? [input.plugIn(device)] : input.unplug(device);
  }
  const event = eventOf('raw', name, mark.meaning, false) as RawInput;
  if (isPlanar(event.control) && event.x === undefined && mark.meaning.form !== 'whole') {
    throw diagramError(
      mark.spot,
      `${event.control} needs x and y: use an arrow, or a legend such as "a = [3, 4]".`,
    );
  }
  return [mark.meaning.form === 'whole' ? input.send(event) : input.set(event)];
}

/** What an input diagram does, in order. Ticks are timers, so they come first in their instant. */
export function scriptOf(diagram: Diagram, kind: DiagramKind): TimedEvent<Cue>[] {
  if (kind === 'raw') checkControlNames(diagram);
  const input = new VirtualInput();
  const pressed = new Set<string>();
  const script: TimedEvent<Cue>[] = [];
  const isTick = (lane: Lane, mark: Mark): boolean => lane.name === 'tick' && mark.symbol === 't';
  let lastAxis = '';
  for (const { lane, mark } of inOrder(diagram)) {
    const { time, symbol, spot, meaning } = mark;
    const add = (event: Cue): number => script.push({ time, event });
    if (isTick(lane, mark)) add({ type: 'tick' });
    else if (kind === 'raw' && lane.name === 'tick')
      throw diagramError(spot, 'This lane takes "t".');
    else if (kind === 'raw' && lane.name.startsWith(LAYER)) {
      add({ type: 'layer', name: lane.name.slice(LAYER.length), isActive: isOn(mark) });
    } else if (meaning.form === 'any' && lane.name !== 'blur') {
      throw diagramError(
        spot,
        `"${symbol}" does not say what happens. Use "p" or "r", or a value.`,
      );
    } else if (kind === 'raw') {
      // The two axes of a stick, moved in one column, make one event.
      const isAxis = isStickAxis(splitLaneName(lane.name).control) && meaning.form !== 'whole';
      const axis = isAxis ? `${time} ${mark.slot} ${lane.name.slice(0, -1)}` : '';
      if (axis && axis === lastAxis) script.pop();
      lastAxis = axis;
      for (const event of rawEventsOf(lane, mark, input)) add({ type: 'event', event });
    } else {
      const event = eventOf(kind, lane.name, meaning, pressed.has(lane.name));
      if (isPressedAfter(event, pressed.delete(lane.name))) pressed.add(lane.name);
      add({ type: 'event', event });
    }
  }
  const rank = ({ event }: TimedEvent<Cue>): number => (event.type === 'tick' ? 0 : 1);
  return script.sort((a, b) => a.time - b.time || rank(a) - rank(b));
}
