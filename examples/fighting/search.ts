// What a search needs to know of the game: npx marblepad explore examples/fighting/search.ts
import { BODY, clone, FULL_HEALTH, start, step, WIDTH, type World } from './game.js';
import { input } from './input.js';

export { map } from './input.js';
export default { input, start, step, clone };

export const place = ({ fighters: [one, two] }: World): unknown[] => [
  one.x >> 5,
  two.x >> 5,
  Math.ceil(one.health / 25),
  Math.ceil(two.health / 25),
  one.lastMove,
  two.lastMove,
];

/** A knockout by the move that is hardest to enter. */
export const goal = ({ fighters: [one, two] }: World): boolean =>
  two.health === 0 && one.lastMove === 'sonicBoom';

export const always = ({ fighters, shots }: World): boolean =>
  fighters.every(
    ({ x, health }) =>
      x >= BODY / 2 && x <= WIDTH - BODY / 2 && health >= 0 && health <= FULL_HEALTH,
  ) &&
  // Nobody can jump, so a shot that has passed its target went through them.
  shots.every(({ x, speed, target }) => (fighters[target].x - x) * speed > 0);
