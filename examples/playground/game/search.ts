// What a search needs to know of the game: npx marblepad explore examples/playground/game/search.ts
import { newStartup, simulation } from './simulation.js';
import { MARBLE_RADIUS, SIZE, type World } from './world.js';

/** A dash is 15, and a marble that moves further than a bumper is wide could pass through it. */
const TOP_SPEED = 2 * (28 + MARBLE_RADIUS);

export default simulation;
export const startup = newStartup(1);

export function place({ marbles, tick }: World): number[] {
  const [first] = marbles;
  const [x, y, speed] = first
    ? [first.x, first.y, Math.abs(first.vx) + Math.abs(first.vy)]
    : [0, 0, 0];
  return [x >> 5, y >> 5, speed >> 3, marbles.length, Math.floor(tick / 900)];
}

export const always = ({ marbles, bumpers }: World): boolean =>
  marbles.every(
    ({ x, y, vx, vy }) =>
      [x, y].every((at) => at >= MARBLE_RADIUS && at <= SIZE - MARBLE_RADIUS) &&
      vx * vx + vy * vy < TOP_SPEED * TOP_SPEED &&
      bumpers.every(
        (bumper) =>
          (x - bumper.x) ** 2 + (y - bumper.y) ** 2 > (bumper.radius + MARBLE_RADIUS - 1) ** 2,
      ),
  );
