// A game whose state depends on every last digit of the library's arithmetic.
import { actionState, analog, bind, inputMap, stick, threshold, ticks, vector } from 'marblepad';

const map = inputMap({
  move: [
    vector({ up: 'KeyW', down: 'KeyS', left: 'KeyA', right: 'KeyD' }),
    stick('PadLeftStick', { deadzone: 0.13, outerZone: 0.93, curve: 1.7 }),
  ],
  aim: [stick('PadRightStick', { snap: 8, curve: 0.6 }), analog('MouseMove', { scale: 0.3 })],
});

export const input = (raw$, clock) =>
  raw$.pipe(bind(map), threshold(), actionState(ticks(60, clock)));

export const start = () => ({ x: 0, y: 0 });

export function step(ship, state) {
  for (const { x, y } of [state.vector('move'), state.vector('aim'), state.delta('aim')]) {
    ship.x += x;
    ship.y += y;
  }
}
