import type { GameRun } from '../game-run.js';
import { currentRun } from '../scope.js';

// In Node a timer is an object, with methods such as `unref`. A run's timer must be a number: the world
// may hold it, and has to clone and checksum alike in every engine. So in Node the ids of a run's
// timers get those methods through `Number.prototype`. No other number has them, nor any outside a step.

const METHODS: Record<string, (id: number, run: GameRun) => unknown> = {
  ref: (id) => id,
  unref: (id) => id,
  // Game time never keeps a process alive.
  hasRef: () => false,
  close(id, { timers }) {
    timers.clear(id);
    return id;
  },
  refresh(id, run) {
    if (run.timers.restart(id, run.time)) return id;
    throw new Error(
      'In a deterministic game, a timer that is over cannot be refreshed. Set a new one.',
    );
  },
};

let timerPrototype: object | undefined;
let isInstalled = false;

function createTimerPrototype(): object {
  const made = {};
  for (const [key, method] of Object.entries(METHODS))
    Object.defineProperty(made, key, {
      get(this: number) {
        const [id, run] = [Number(this), currentRun()];
        return run?.timers.hasIssued(id) ? (): unknown => method(id, run) : undefined;
      },
    });
  return made;
}

export function installTimerMethods(): void {
  if (isInstalled || !('setImmediate' in globalThis)) return;
  isInstalled = true;
  Object.setPrototypeOf(Number.prototype, (timerPrototype ??= createTimerPrototype()));
  // A change of prototype clears the engine's caches, so a replay's many steps share one.
  void Promise.resolve().then(() => {
    Object.setPrototypeOf(Number.prototype, Object.prototype);
    isInstalled = false;
  });
}
