import type { PageParts } from '../page-parts.js';
import { patchMethod, type Native } from '../patch.js';

/** An idle callback that works until its time is up gets this many turns. */
const IDLE_TURNS = 16;

function idleDeadline(): IdleDeadline {
  let turns = IDLE_TURNS;
  return { didTimeout: false, timeRemaining: () => Math.max(turns--, 0) };
}

export function takeOverTimers({ page }: PageParts): void {
  const { timers, time, frameCallbacks } = page;
  for (const key of ['setTimeout', 'setInterval'])
    patchMethod(window, key, (_, [handler, delay, ...args]) => {
      const wait = Math.max(Number(delay) | 0, 0);
      const task = (): unknown =>
        typeof handler === 'function' ? handler.apply(window, args) : window.eval(String(handler));
      return timers.set(task, time.earliest, wait, key === 'setInterval');
    });
  patchMethod(window, 'requestIdleCallback', (_, [callback]) =>
    timers.set(() => (callback as Native)(idleDeadline()), time.earliest, 1),
  );
  for (const key of ['clearTimeout', 'clearInterval', 'cancelIdleCallback'])
    patchMethod(window, key, (_, [id]) => timers.clear(id));

  let lastFrameId = 0;
  for (const prefix of ['r', 'webkitR'])
    patchMethod(window, `${prefix}equestAnimationFrame`, (_, [callback], real) => {
      // The browser's own throws the right error.
      if (typeof callback !== 'function') return real.call(window, callback);
      frameCallbacks.set(++lastFrameId, callback as FrameRequestCallback);
      return lastFrameId;
    });
  for (const prefix of ['c', 'webkitC'])
    patchMethod(
      window,
      `${prefix}ancelAnimationFrame`,
      (_, [id]) => void frameCallbacks.delete(Number(id)),
    );
}
