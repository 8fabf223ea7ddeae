import { isPlanar, isStickAxis } from '../../src/core/controls/control-kind.js';
import { isPad, type Device } from '../../src/core/controls/controls.js';
import type { RawInput } from '../../src/core/events/events.js';
import type { Fields } from '../../src/core/events/lane-name.js';
import type { TimedEvent } from '../../src/core/events/recording.js';
import { laneTypo } from '../control-typos.js';
import { VirtualInput } from '../virtual-input.js';
import { eventOf, isPressedAfter, splitLaneName, type DiagramKind } from './lane-events.js';
import { diagramError, inOrder, type Diagram, type Lane, type Mark } from './syntax.js';

/** One step of an input diagram. */
export type Step =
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
    const message = laneTypo(name);
    if (message) throw diagramError(spot, message);
  }
}

function isOn({ symbol, spot }: Mark): boolean {
  if (symbol !== 'p' && symbol !== 'r')
    throw diagramError(spot, 'This lane takes "p" for on and "r" for off.');
  return symbol === 'p';
}

function sendRaw({ name }: Lane, mark: Mark, input: VirtualInput): void {
  if (name === 'blur') return input.blur();
  if (isPad(name)) return isOn(mark) ? input.plugIn(name as Device) : input.unplug(name as Device);
  const event = eventOf('raw', name, mark.meaning, false) as RawInput;
  if (mark.meaning.form === 'whole') return input.send(event);
  if (isPlanar(event.control) && event.x === undefined) {
    const advice = 'use an arrow, or a legend such as "a = [3, 4]"';
    throw diagramError(mark.spot, `${event.control} needs x and y: ${advice}.`);
  }
  input.set(event);
}

/** What an input diagram does, in order. Ticks are timers, so they come first in their instant. */
export function scriptOf(diagram: Diagram, kind: DiagramKind): TimedEvent<Step>[] {
  const isRaw = kind === 'raw';
  if (isRaw) checkControlNames(diagram);
  const script: TimedEvent<Step>[] = [];
  let time = 0;
  const add = (step: Step): number => script.push({ time, event: step });
  const input = new VirtualInput((event) => add({ type: 'event', event }));
  const pressed = new Map<string, boolean>();
  let lastAxis = '';
  for (const { lane, mark } of inOrder(diagram)) {
    const { name } = lane;
    const { symbol, spot, meaning } = mark;
    time = mark.time;
    if (name === 'tick' && symbol === 't') add({ type: 'tick' });
    else if (isRaw && name === 'tick') throw diagramError(spot, 'This lane takes "t".');
    else if (isRaw && name.startsWith(LAYER)) {
      add({ type: 'layer', name: name.slice(LAYER.length), isActive: isOn(mark) });
    } else if (meaning.form === 'any' && name !== 'blur') {
      throw diagramError(
        spot,
        `"${symbol}" does not say what happens. Use "p" or "r", or a value.`,
      );
    } else if (isRaw) {
      // The two axes of a stick, moved in one column, make one event.
      const isAxis = isStickAxis(splitLaneName(name).control) && meaning.form !== 'whole';
      const axis = isAxis ? `${time} ${mark.slot} ${name.slice(0, -1)}` : '';
      if (axis && axis === lastAxis) script.pop();
      lastAxis = axis;
      sendRaw(lane, mark, input);
    } else {
      const wasPressed = !!pressed.get(name);
      const event = eventOf(kind, name, meaning, wasPressed);
      pressed.set(name, isPressedAfter(event, wasPressed));
      add({ type: 'event', event });
    }
  }
  const rank = ({ event }: TimedEvent<Step>): number => (event.type === 'tick' ? 0 : 1);
  return script.sort((a, b) => a.time - b.time || rank(a) - rank(b));
}
