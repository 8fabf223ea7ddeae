/** The same two functions as in fake-browser.js, with real DOM events. */
globalThis.benchPage = {
  makeEvent(type, { gamepad, ...fields } = {}) {
    const Class =
      { key: KeyboardEvent, poi: PointerEvent, mou: MouseEvent }[type.slice(0, 3)] ?? Event;
    return Object.assign(new Class(type, { bubbles: true, cancelable: true, ...fields }), {
      gamepad,
    });
  },
  send: (event, target = document.body) => target.dispatchEvent(event),
};
