// A landing on an analog stick: over a ridge, down a shaft and softly onto a narrow pad.
import { actionState, bind, inputMap, stick, threshold, ticks } from 'marblepad';

export const map = inputMap({ thrust: stick('PadLeftStick') });

const PAD = { left: 690, right: 714, y: 400 };
const START = { x: 40, y: 200, vx: 0, vy: 0 };

function groundAt(x) {
  if (x >= PAD.left - 14 && x <= PAD.right + 14) return PAD.y;
  if (x > 300 && x < 380) return 90;
  return x > 560 ? 220 : 330;
}

/** A tick at full thrust burns 1 of the `fuel`. */
export const lander = ({ fuel = Infinity } = {}) => ({
  input: (raw$, clock) => raw$.pipe(bind(map), threshold(), actionState(ticks(60, clock))),
  start: () => ({ ...START, fuel, hasLanded: false }),
  step(world, state) {
    if (world.hasLanded) return;
    const { x, y } = world.fuel > 0 ? state.vector('thrust') : { x: 0, y: 0 };
    world.fuel -= Math.sqrt(x * x + y * y);
    world.vx += 0.06 * x;
    world.vy += 0.06 * y + 0.022;
    world.x += world.vx;
    world.y += world.vy;
    if (world.y < groundAt(world.x) && world.y > 0 && world.x > 0 && world.x < 800) return;
    const isSoft = world.vy < 0.45 && Math.abs(world.vx) < 0.25;
    if (isSoft && world.y >= PAD.y && world.x >= PAD.left && world.x <= PAD.right)
      world.hasLanded = true;
    else Object.assign(world, START, { fuel });
  },
  clone: (world) => ({ ...world }),
});

export default lander();
export const place = ({ x, y, vx, vy }) => [
  x >> 5,
  y >> 5,
  Math.round(vx * 1.5),
  Math.round(vy * 1.5),
];
export const goal = (world) => world.hasLanded;
