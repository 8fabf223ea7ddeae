// One operation is a step of a trivial game, in a search that finds nothing or in a plain replay.
import { axis, controllerPipeline } from 'marblepad';
import { explore, runReplay } from 'marblepad/marbles';
import { heapAfterCollection } from '../harness/heap.js';

const game = {
  input: controllerPipeline({ run: axis('KeyA', 'KeyD'), jump: 'Space' }),
  start: () => ({ x: 0, jumps: 0, tick: 0 }),
  step(world, state, tick) {
    world.tick = tick;
    world.x = Math.min(Math.max(world.x + state.value('run'), 0), 8000);
    if (state.justPressed('jump')) world.jumps++;
  },
  clone: (world) => ({ ...world }),
};

function replay(ticks) {
  const duration = Math.round((ticks * 1000) / 60);
  const events = Array.from({ length: duration / 250 }, (_, at) => ({
    time: 250 * at,
    event: { device: 'keyboard', control: 'KeyD', value: 1 - (at % 2) },
  }));
  return runReplay({ startup: new Uint8Array(), duration, events }, game).outputs.length;
}

/** Every tick is somewhere new, which is the worst case for memory. Gives the live heap at each quarter. */
async function heaps(maxSteps) {
  const sizes = [];
  const onProgress = ({ steps }) => {
    if (steps > ((sizes.length + 1) * maxSteps) / 4.2) sizes.push(heapAfterCollection());
  };
  await explore(game, { place: ({ x, tick, jumps }) => [x, tick, jumps], maxSteps, onProgress });
  return sizes;
}

export function setUp({ isSearch, weighs }) {
  if (weighs) return heaps;
  if (!isSearch) return replay;
  return async (maxSteps) => (await explore(game, { place: ({ x }) => [x >> 3], maxSteps })).steps;
}
