// One operation is a keydown or a keyup. A frame passes after every 64.
import { keyEvents, makeActions } from '../workload.js';

export function setUp({ actions: count }, { listen }) {
  const { send } = globalThis.benchPage;
  const actions = makeActions(count);
  const keys = keyEvents(actions);
  let presses = 0;
  const upkeep = listen(actions, () => presses++);
  return (operations) => {
    presses = 0;
    for (let done = 0; done < operations; done += 64) {
      for (let index = 0; index < 32; index++) {
        send(keys[index].down);
        send(keys[index].up);
      }
      upkeep();
    }
    return 2 * presses;
  };
}
