// Busy frames into a controller that records to a file. Gives the heap after each hour.
import { createController, deriveAction, longPress } from 'marblepad';
import { fileTape } from 'marblepad/node';
import { copySticks, FRAME_MS, mapOf, readOfTilt } from '../contenders/marblepad-map.js';
import { heapAfterCollection } from '../harness/heap.js';
import { setUp as setUpFrames } from './frames.js';

const FRAMES_AN_HOUR = 216_000;

export function setUp({ folder }) {
  const poll = (actions, sticks) => {
    const through = (scheduler) => deriveAction('charge', 'action0', longPress(500, scheduler));
    const controller = createController(mapOf(actions), { through });
    controller.record(fileTape(`${folder}/ten-hours.tape`));
    return () => {
      const state = controller.update(FRAME_MS);
      copySticks(sticks, state.vector('move'), state.vector('look'));
      return actions.filter(({ name }) => state.pressed(name)).length;
    };
  };
  const play = setUpFrames({ isBusy: true }, { poll, readOfTilt });
  return (hours) =>
    Array.from({ length: hours }, () => {
      if (play(FRAMES_AN_HOUR) !== FRAMES_AN_HOUR) throw new Error('A frame was read wrongly.');
      return heapAfterCollection();
    });
}
