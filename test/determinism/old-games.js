// The games of the tapes in ./fixtures, which the packed build of 197d0e7 recorded in the time zone
// Asia/Tokyo. Each takes the library as an argument. A game must not change once it is frozen.

export const OLD_ZONE = 'Asia/Tokyo';
const map = { fire: ['Space'] };

/** It uses all that `deterministic` replaced then, and some that it did not. */
const rules = {
  start() {
    const world = { rocks: [], fuse: 0, blasts: [], hour: 0, rung: 0, x: 0 };
    let count = 0;
    setInterval(() => world.rocks.push([++count, Math.random(), Date.now()]), 250);
    clearTimeout(String(setTimeout(() => world.rung++, 100)));
    return world;
  },
  step(world, state) {
    world.x += Math.sin(performance.now() / 300) * Math.random();
    world.hour = new Date().getHours();
    queueMicrotask(() => Math.random());
    if (!state.justPressed('fire')) return;
    clearTimeout(world.fuse);
    world.fuse = setTimeout(() => world.blasts.push(+new Date()), 120);
  },
};

const pipeAt30 = (lib) => (raw$, clock) =>
  raw$.pipe(lib.bind(map), lib.threshold(), lib.actionState(lib.ticks(30, clock)));

export const oldGames = {
  'pipe-30': (lib) => lib.deterministic({ ...rules, input: pipeAt30(lib) }),
  'pipe-30-with-fps': (lib) => lib.deterministic({ ...rules, input: pipeAt30(lib) }, { fps: 30 }),
  'controller-50': (lib) =>
    lib.deterministic({ ...rules, input: lib.controllerPipeline(map, { fps: 50 }) }),
};

export const oldMatch = (lib) =>
  lib.deterministic({
    start: () => rules.start(),
    step: (world, [input]) => rules.step(world, input),
    clone: (world) => structuredClone(world),
  });
