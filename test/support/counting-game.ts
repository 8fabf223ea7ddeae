import { controllerPipeline, Replay } from 'marblepad';
import { key, recordingOf } from './lanes.js';

/** Space goes down or up every 50 ticks of 10 ms. */
export const tapeOf = (ticks) =>
  recordingOf(
    ticks * 10,
    ...Array.from({ length: ticks / 50 }, (_, n) => [500 * n + 5, key('Space', (n + 1) % 2)]),
  );

/** A game whose world depends on all that each step is given. It counts its steps and its pipelines. */
export function counting(more = {}) {
  const input = controllerPipeline({ jump: ['Space'] }, { fps: 100 });
  const game = {
    steps: 0,
    pipelines: 0,
    input: (raw$, clock) => (game.pipelines++, input(raw$, clock)),
    start: () => ({ sum: 0 }),
    step(world, state, tick, ms) {
      game.steps++;
      world.sum = (world.sum * 31 + state.value('jump') + tick + ms) % 1_000_003;
    },
    clone: (world) => ({ ...world }),
    ...more,
  };
  return game;
}

export function stateAt(recording, tick) {
  const plain = new Replay(recording, counting({ clone: undefined }));
  plain.seek(tick);
  return plain.state;
}
