import { setMaxListeners } from 'node:events';
import { onTestFinished, vi } from 'vitest';

/** Gives a test in Node the few globals of a page that pads, frames and saved settings use. */
export function standInTab() {
  const [events, pads, frames] = [new EventTarget(), [], new Map()];
  setMaxListeners(100, events);
  const navigator = { getGamepads: () => pads };
  const listening = {
    addEventListener: events.addEventListener.bind(events),
    removeEventListener: events.removeEventListener.bind(events),
  };
  let requests = 0;
  const globals = {
    ...listening,
    navigator,
    requestAnimationFrame: (callback) => (frames.set(++requests, callback), requests),
    cancelAnimationFrame: (request) => frames.delete(request),
  };
  for (const [name, value] of Object.entries(globals)) vi.stubGlobal(name, value);
  onTestFinished(() => void vi.unstubAllGlobals());
  return {
    pads,
    frames,
    showWindow: () =>
      vi.stubGlobal('window', { ...listening, navigator, document: new EventTarget() }),
    send: (type, fields?) => events.dispatchEvent(Object.assign(new Event(type), fields)),
    frameAt(time) {
      const due = [...frames.values()];
      frames.clear();
      for (const callback of due) callback(time);
    },
  };
}
