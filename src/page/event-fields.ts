import { pageEvent, type Field, type Fields, type PageEvent } from './page-events.js';
import { focusedElement, pathOf } from './targets.js';

/** The fields that a copy of an event needs. Each group is one event on the tape. */
export const FIELD_GROUPS = [
  [
    'key',
    'keyCode',
    'charCode',
    'which',
    'location',
    'repeat',
    'isComposing',
    'button',
    'buttons',
    'detail',
  ],
  [
    'clientX',
    'clientY',
    'offsetX',
    'offsetY',
    'pageX',
    'pageY',
    'screenX',
    'screenY',
    'layerX',
    'layerY',
    'movementX',
    'movementY',
  ],
  ['pointerId', 'pointerType', 'isPrimary', 'pressure', 'width', 'height', 'tiltX', 'tiltY'],
  ['deltaX', 'deltaY', 'deltaZ', 'deltaMode', 'wheelDelta', 'wheelDeltaX', 'wheelDeltaY'],
  [
    'data',
    'inputType',
    'animationName',
    'propertyName',
    'elapsedTime',
    'pseudoElement',
    'oldState',
    'newState',
    'matches',
    'media',
  ],
] as const;

export const TOUCH_FIELDS = [
  'identifier',
  'clientX',
  'clientY',
  'pageX',
  'pageY',
  'screenX',
  'screenY',
  'radiusX',
  'radiusY',
  'force',
] as const;
export const TOUCH_LISTS = ['touches', 'targetTouches', 'changedTouches'] as const;

/** The bits of `flags`, from the lowest. */
export const FLAGS = [
  'bubbles',
  'cancelable',
  'composed',
  'shiftKey',
  'ctrlKey',
  'altKey',
  'metaKey',
] as const;

const BUTTONS = ['MouseLeft', 'MouseMiddle', 'MouseRight', 'MouseBack', 'MouseForward'];

export function pick(source: object, names: readonly string[]): Record<string, Field> | undefined {
  let fields: Record<string, Field> | undefined;
  for (const name of names) {
    const value: unknown = Reflect.get(source, name);
    if (typeof value === 'string' || typeof value === 'boolean' || Number.isFinite(value))
      (fields ??= {})[name] = value as Field;
  }
  return fields;
}

/** Keys and buttons get the names that they have on any tape, so that `inspect` shows them as presses. */
function laneOf(event: Event): PageEvent {
  const { type } = event;
  if (event instanceof KeyboardEvent)
    return {
      device: 'keyboard',
      control: event.code || 'Unidentified',
      value: Number(type !== 'keyup'),
    };
  const button = /^mouse(down|up)$/.test(type) && BUTTONS[(event as MouseEvent).button];
  return button
    ? { device: 'mouse', control: button, value: Number(type === 'mousedown') }
    : pageEvent(type);
}

function touchesOf(event: Event): Fields[] {
  if (!event.type.startsWith('touch')) return [];
  return TOUCH_LISTS.flatMap((list) =>
    Array.from((event as TouchEvent)[list] ?? [], (touch) => ({
      list,
      touched: pathOf(touch.target),
      ...pick(touch, TOUCH_FIELDS),
    })),
  );
}

/** What the browser did to the target before it sent the event. A copy of the event does not do it again. */
function stateOf({ type }: Event, target: EventTarget): Fields | undefined {
  if (type === 'scroll')
    return pick(target === document ? document.scrollingElement! : target, [
      'scrollLeft',
      'scrollTop',
    ]);
  if (type === 'close' || type === 'toggle') return pick(target, ['open', 'returnValue']);
  if (type !== 'input' && type !== 'change') return undefined;
  if (target instanceof HTMLSelectElement)
    return { selected: Array.from(target.selectedOptions, ({ index }) => index).join() };
  if (!(target instanceof HTMLInputElement || target instanceof HTMLTextAreaElement))
    return undefined;
  if (/^(checkbox|radio)$/.test(target.type)) return pick(target, ['checked']);
  return { typed: target.value, ...pick(target, ['selectionStart', 'selectionEnd']) };
}

/** An event as an entry: its trigger, and its details. */
export function describeEvent(event: Event, target: EventTarget, name: Fields): PageEvent[] {
  const [own, ...groups] = FIELD_GROUPS.map((names) => pick(event, names));
  const flags = FLAGS.reduce(
    (sum, flag, bit) => sum | (Number(!!Reflect.get(event, flag)) << bit),
    0,
  );
  const { relatedTarget, submitter, gamepad } = event as Partial<
    MouseEvent & SubmitEvent & GamepadEvent
  >;
  const place = {
    ...name,
    related: pathOf(relatedTarget ?? submitter),
    pad: gamepad?.index,
    focused: /^(focus|blur$|change$)/.test(event.type)
      ? (pathOf(focusedElement()) ?? '')
      : undefined,
  };
  return [
    { ...laneOf(event), type: event.type, kind: event.constructor.name, flags, ...own },
    ...[place, ...groups, stateOf(event, target), ...touchesOf(event)].flatMap((fields) =>
      fields ? pageEvent('Detail', fields) : [],
    ),
  ];
}
