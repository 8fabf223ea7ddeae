// One operation seeks back to a tick in the last 20 seconds of a long replay.
import { actionState, bind, Replay, threshold, ticks } from 'marblepad';
import { mapOf } from '../contenders/marblepad-map.js';
import { makeActions, scriptedRecording } from '../workload.js';

const EVENTS_A_SECOND = 10;

export function setUp({ hours, hasClone }) {
  const map = mapOf(makeActions());
  const replay = new Replay(
    scriptedRecording(hours * 3600 * EVENTS_A_SECOND, 1000 / EVENTS_A_SECOND),
    {
      input: (raw$, scheduler) =>
        raw$.pipe(bind(map), threshold(), actionState(ticks(60, scheduler))),
      start: () => ({ tick: 0, places: Array(100).fill(0) }),
      step(world, state, tick) {
        const push = state.value('action0') - state.value('action1');
        world.tick = tick;
        for (let at = 0; at < world.places.length; at++) world.places[at] += push * at;
      },
      clone: hasClone ? ({ tick, places }) => ({ tick, places: [...places] }) : undefined,
    },
  );
  replay.seek(Infinity);
  const end = replay.tick;
  let done = 0;
  return (operations) => {
    let right = 0;
    for (let left = operations; left > 0; left--) {
      // Falling goals, spread over the 600 ticks between two copies.
      const goal = end - 1 - ((++done * 37) % 1200);
      replay.seek(goal);
      if (replay.state.tick === goal) right++;
    }
    return right;
  };
}
