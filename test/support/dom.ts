import { onTestFinished, vi } from 'vitest';

const CLASSES = [
  [/^key/, KeyboardEvent],
  [/^pointer(down|up|move|cancel)/, PointerEvent],
  [/^wheel/, WheelEvent],
  [/^mouse|click|contextmenu/, MouseEvent],
  [/^focus(in|out)/, FocusEvent],
];

/** Dispatches an event, and tells whether its default was prevented. */
export function fire(type, fields = {}, target: EventTarget = document.body) {
  const Class =
    (!fields.eventClass && CLASSES.find(([pattern]) => pattern.test(type))?.[1]) || Event;
  const event = new Class(type, {
    bubbles: !/^(blur|focus)$/.test(type),
    cancelable: true,
    composed: true,
    ...fields,
  });
  if (fields.timeStamp !== undefined)
    Object.defineProperty(event, 'timeStamp', { value: fields.timeStamp });
  return !target.dispatchEvent(event);
}

export function mount(html) {
  const holder = Object.assign(document.createElement('div'), { innerHTML: html });
  document.body.append(holder);
  onTestFinished(() => holder.remove());
  return holder.children;
}

export function pretend(object, property, value) {
  Object.defineProperty(object, property, { value, configurable: true });
  onTestFinished(() => void delete object[property]);
}

export const brief = ({ control, value, x, y, cancelled }) =>
  cancelled
    ? `${control}!${cancelled}`
    : x !== undefined
      ? `${control}(${x},${y})`
      : value === 1
        ? `+${control}`
        : value
          ? `${control}=${value}`
          : `-${control}`;

/** `heard()` gives the events since it was last called: `+KeyW -KeyW KeyW!blur Wheel(0,120)`. */
export function listenTo(source) {
  const events = [];
  const subscription = source.subscribe({
    next: (event) => events.push(event),
    error: (error) => events.push({ control: error }),
  });
  onTestFinished(() => subscription.unsubscribe());
  return Object.assign(() => events.splice(0).map(brief).join(' '), { events, subscription });
}

/** The listeners that have been added from now on and not removed. */
export function watchListeners() {
  // The test runner gives the window methods of its own.
  const spiesOf = (name) => [window, EventTarget.prototype].map((owner) => vi.spyOn(owner, name));
  const [added, removed] = ['addEventListener', 'removeEventListener'].map(spiesOf);
  onTestFinished(() => void vi.restoreAllMocks());
  const callsOf = (spies) =>
    spies.flatMap(({ mock }) =>
      mock.calls.map(([type, listener, options], index) => [
        mock.contexts[index],
        type,
        listener,
        !!options?.capture,
      ]),
    );
  const isRemoved = (call) =>
    callsOf(removed).some((other) => other.every((part, at) => part === call[at]));
  return () =>
    callsOf(added)
      .filter((call) => !isRemoved(call))
      .map(([, type]) => type);
}
