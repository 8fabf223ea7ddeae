import { inputBuffer } from 'marblepad';

import { describe, it } from 'vitest';
import { chart } from '../support/lanes.js';

const buffers = (text) =>
  chart('actions', (scheduler, source) => inputBuffer(100, source.tick$, scheduler), text);

describe('inputBuffer', () => {
  it('says yes at 80, and no at 90', () =>
    buffers(`
      jump  p 29ms r 49ms - 9ms -
      tick  - 29ms - 49ms t 9ms t
      =>
      jump  - 29ms - 49ms a
      a = {"interaction":"inputBuffer","value":1}`));

  it.each([
    [99, 'x'],
    [100, '-'],
    [120, '-'],
  ])('first asked at %d gives %s', (time, answer) =>
    buffers(`
      jump  (pr)
      tick  ${time}ms t
      =>
      jump  ${time}ms ${answer}`),
  );

  it('fires once for two presses, and forgets a cancelled one', () =>
    buffers(`
      jump  prpr--pB--
      tick  -----t---t
      =>
      jump  -----x----`));
});
