// A landing on an analog stick: over a ridge, and softly onto a small pad. Any other touch ends the game.
import { actionState, bind, inputMap, stick, threshold, ticks } from 'marblepad';

export const map = inputMap({ thrust: stick('PadLeftStick') });

const WIDTH = 300;
const PAD = { left: 256, right: 284, y: 200 };

const groundAt = (x) => (x > 120 && x < 170 ? 70 : PAD.y);

export default {
  input: (raw$, clock) => raw$.pipe(bind(map), threshold(), actionState(ticks(60, clock))),
  start: () => ({ x: 20, y: 120, vx: 0, vy: 0, isOver: false, hasLanded: false }),
  step(world, state) {
    if (world.isOver) return;
    const thrust = state.vector('thrust');
    world.vx += 0.05 * thrust.x;
    world.vy += 0.08 * thrust.y + 0.03;
    world.x += world.vx;
    world.y += world.vy;
    const { x, y, vx, vy } = world;
    world.isOver = y >= groundAt(x) || y < 0 || x < 0 || x > WIDTH;
    world.hasLanded =
      y >= PAD.y && x >= PAD.left && x <= PAD.right && vy < 0.6 && Math.abs(vx) < 0.5;
  },
  clone: (world) => ({ ...world }),
};

/** Speed matters, since the shortest way to a spot comes in too fast to land. */
export const place = ({ x, y, vx, vy }) => [x >> 4, y >> 4, Math.round(2 * vx), Math.round(2 * vy)];
export const goal = (world) => world.hasLanded;
