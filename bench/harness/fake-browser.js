// Just enough of a browser for every contender, and one that allocates nothing for an event.
const nothing = () => {};
const listeners = new Map();

function eventTarget() {
  return {
    addEventListener(type, listener, options) {
      const once = (event) => {
        this.removeEventListener(type, once);
        listener(event);
      };
      listeners.set(type, [...(listeners.get(type) ?? []), options?.once ? once : listener]);
    },
    removeEventListener(type, listener) {
      listeners.set(type, listeners.get(type)?.filter((other) => other !== listener) ?? []);
    },
  };
}

const body = {
  ...eventTarget(),
  tagName: 'BODY',
  shadowRoot: null,
  isContentEditable: false,
  matches: () => false,
};
const document = {
  ...eventTarget(),
  body,
  hidden: false,
  readyState: 'complete',
  hasFocus: () => true,
  createElement: () => ({ style: {}, getContext: nothing }),
};
const navigator = {
  platform: 'Linux x86_64',
  userAgent: '',
  vendor: '',
  language: 'en',
  getGamepads: () => [],
};
const page = {
  document,
  navigator,
  performance,
  innerWidth: 1280,
  innerHeight: 720,
  PointerEvent: class {},
  matchMedia: () => ({ matches: true }),
  ...eventTarget(),
};
globalThis.window = page;
globalThis.document = document;
Object.defineProperty(globalThis, 'navigator', { value: navigator, configurable: true });

/** The same two functions as in real-browser.js. */
globalThis.benchPage = {
  makeEvent: (type, fields) => ({
    type,
    target: body,
    repeat: false,
    isComposing: false,
    keyCode: 0,
    shiftKey: false,
    ctrlKey: false,
    altKey: false,
    metaKey: false,
    timeStamp: 0,
    preventDefault: nothing,
    ...fields,
  }),
  send(event) {
    const list = listeners.get(event.type);
    for (let index = 0; list && index < list.length; index++) list[index](event);
  },
};
