// One operation is a frame in which a mouse reports `rate` times a second.
import { createController, inputMap } from 'marblepad';
import { FRAME_MS } from '../contenders/marblepad-map.js';

export function setUp({ rate }) {
  const { makeEvent, send } = globalThis.benchPage;
  const controller = createController(inputMap({ look: 'MouseMove', aim: 'MousePosition' }));
  const look = controller.action('look');
  const moves = Array.from({ length: Math.round(rate / 60) }, (_, clientX) =>
    makeEvent('pointermove', {
      pointerType: 'mouse',
      button: -1,
      buttons: 0,
      clientX,
      clientY: 9,
      movementX: 1,
      movementY: 0,
    }),
  );
  return (frames) => {
    let right = 0;
    for (let done = 0; done < frames; done++) {
      for (const move of moves) send(move);
      controller.update(FRAME_MS);
      if (look.delta.x === moves.length) right++;
    }
    return right;
  };
}
