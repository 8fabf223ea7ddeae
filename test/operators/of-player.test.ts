import { ofPlayer } from 'marblepad';
import { marbleTest } from 'marblepad/marbles';
import { it } from 'vitest';
import { key } from '../support/lanes.js';

it("keeps one player's input, and nothing else", () =>
  marbleTest(({ cold, expectLanes }) => {
    const events = cold('jab|', {
      j: { type: 'joined', player: 2, device: 'keyboard' },
      a: { type: 'input', player: 1, input: key('KeyA') },
      b: { type: 'input', player: 2, input: key('KeyB') },
    });
    expectLanes(events.pipe(ofPlayer(2))).toBe('KeyB --p|');
  }));
