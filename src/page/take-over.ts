import { PAGE_RECORDER } from '../core/events/page-tapes.js';
import { takeOverAnimations } from './apis/animations.js';
import { takeOverCanvas2d } from './apis/canvas-2d.js';
import { takeOverCanvasLayout } from './apis/canvas-layout.js';
import { takeOverClocks } from './apis/clocks.js';
import { takeOverCookies } from './apis/cookies.js';
import { takeOverDecoding } from './apis/decoding.js';
import { takeOverDomEvents } from './apis/dom-events.js';
import { takeOverElements } from './apis/elements.js';
import { takeOverErrors } from './apis/errors.js';
import { takeOverFetch } from './apis/fetch.js';
import { takeOverGamepads } from './apis/gamepads.js';
import { takeOverHistory } from './apis/history.js';
import { takeOverImports } from './apis/imports.js';
import { takeOverMedia } from './apis/media.js';
import { takeOverMessages } from './apis/messages.js';
import { takeOverObservers } from './apis/observers.js';
import { takeOverPointerLock } from './apis/pointer-lock.js';
import { takeOverStorage } from './apis/storage.js';
import { takeOverTimers } from './apis/timers.js';
import { watchUncovered } from './apis/uncovered.js';
import { takeOverWebAudio } from './apis/web-audio.js';
import { takeOverWebGl } from './apis/webgl.js';
import { takeOverWindowLoad } from './apis/window-load.js';
import { takeOverWindowState } from './apis/window-state.js';
import { takeOverXhr } from './apis/xhr.js';
import { EventGate } from './event-gate.js';
import { LiveLoop } from './live-loop.js';
import { Loads } from './loads.js';
import type { PageParts } from './page-parts.js';
import type { PageRun } from './page-run.js';
import { Surfaces } from './surfaces.js';

export interface TakenPage extends PageParts {
  readonly loop: LiveLoop;
  /** Resolves at `DOMContentLoaded`, before the page's own listeners. Entries may begin from the next task, which may be input. */
  readonly parsed: Promise<void>;
}

export const takenPage = (): TakenPage | undefined =>
  Reflect.get(globalThis, PAGE_RECORDER) as TakenPage | undefined;

function whenParsed({ natives }: PageRun): Promise<void> {
  const [navigation] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
  if (document.readyState === 'complete' || navigation?.domContentLoadedEventStart > 0)
    return natives.nextTask();
  return new Promise((resolve) =>
    natives.listen(window, 'DOMContentLoaded', () => resolve(), true),
  );
}

/** Puts the page on the run's time, for as long as it lives. Nothing happens on it until its `loop` or a replay runs. */
export function takeOver(page: PageRun): TakenPage {
  const parts = {
    page,
    loads: new Loads(page),
    gate: new EventGate(page),
    surfaces: new Surfaces(page),
  };
  const taken = { ...parts, loop: new LiveLoop(page, parts.loads), parsed: whenParsed(page) };
  const apis = [
    takeOverErrors,
    takeOverClocks,
    takeOverTimers,
    // Its listener must come before the one that tapes `popstate`.
    takeOverHistory,
    takeOverDomEvents,
    takeOverPointerLock,
    takeOverGamepads,
    takeOverWindowState,
    takeOverCanvasLayout,
    takeOverObservers,
    takeOverAnimations,
    takeOverStorage,
    takeOverCookies,
    takeOverFetch,
    takeOverXhr,
    takeOverDecoding,
    takeOverElements,
    takeOverWindowLoad,
    takeOverImports,
    takeOverMessages,
    takeOverWebAudio,
    takeOverMedia,
    takeOverCanvas2d,
    takeOverWebGl,
    watchUncovered,
  ];
  for (const api of apis) api(parts);
  Reflect.set(globalThis, PAGE_RECORDER, taken);
  return taken;
}
