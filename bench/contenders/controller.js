import { createController } from 'marblepad';
import { copySticks, FRAME_MS, mapOf } from './marblepad-map.js';

export { readOfTilt } from './marblepad-map.js';

export function listen(actions, onPress) {
  const controller = createController(mapOf(actions));
  for (const { name } of actions) controller.on(name, 'press', onPress);
  return () => controller.update(FRAME_MS);
}

export function poll(actions, sticks) {
  const controller = createController(mapOf(actions));
  const statuses = actions.map(({ name }) => controller.action(name));
  const [move, look] = [controller.action('move'), controller.action('look')];
  return () => {
    controller.update(FRAME_MS);
    let down = 0;
    for (let index = 0; index < statuses.length; index++) if (statuses[index].pressed) down++;
    copySticks(sticks, move.vector, look.vector);
    return down;
  };
}
