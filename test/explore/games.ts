import { axis, controllerPipeline } from 'marblepad';

export const map = { run: axis('KeyA', 'KeyD'), use: 'KeyE' };

/** A walk between two walls. `rule` is what else happens in a tick. */
export const corridor = (rule = () => {}, more = {}) => ({
  input: controllerPipeline(map),
  start: () => ({ x: 0, hasKey: false, bag: [] }),
  step(world, state, ...rest) {
    world.x = Math.min(Math.max(world.x + state.value('run'), -200), 200);
    if (world.x === -200 && state.justPressed('use')) world.hasKey = true;
    rule(world, state, ...rest);
  },
  clone: (world) => ({ ...world, bag: [...world.bag] }),
  ...more,
});

export const place = ({ x, hasKey }) => [x >> 3, hasKey];
export const isAtTheDoor = ({ x, hasKey }) => x === 200 && hasKey;

export function fail(message = 'The door has no room') {
  throw new Error(message);
}

export const crashAtTheDoor = (world) => isAtTheDoor(world) && fail();

/** The controls that a recording presses, in order. */
export const pressesOf = ({ events }) =>
  events.filter(({ event }) => event.value && !event.id).map(({ event }) => event.control);
