import * as pad from 'marblepad';
import { deterministic } from 'marblepad/determinism';
import { parseDiagram, printTest, runReplay, shrink } from 'marblepad/marbles';
import { defer, NEVER } from 'rxjs';
import { describe, expect, it } from 'vitest';
import { currentTerms } from '../../dist/esm/src/core/support/run-terms.js';

/** Its tick rate is the first byte of the startup data. */
const game = {
  input: (raw$, clock, [fps]) =>
    raw$.pipe(
      pad.bind(pad.inputMap({ jump: 'Space' })),
      pad.threshold(),
      pad.actionState(pad.ticks(fps, clock)),
    ),
  start: () => ({ ticks: 0, now: 0 }),
  step: (world) => void world.ticks++,
  clone: (world) => ({ ...world }),
};
const oneSecondAt = (fps) => ({ startup: Uint8Array.of(fps), duration: 1000, events: [] });

describe('input gets the startup data', () => {
  it('in a replay, a seek and a takeover', () => {
    expect(runReplay(oneSecondAt(20), game).state.ticks).toBe(20);
    const replay = new pad.Replay(oneSecondAt(10), game);
    expect(replay.length).toBe(10);
    replay.seek(8);
    replay.seek(3);
    replay.takeOver(NEVER);
    replay.advanceBy(2000);
    expect(replay.state.ticks).toBe(23);
  });

  it('while a recording shrinks, and in the test that is printed for it', async () => {
    const small = await shrink(oneSecondAt(10), (tried) => runReplay(tried, game).state.ticks >= 2);
    const [, diagram] = printTest(small).split('`');
    expect(runReplay(parseDiagram(diagram), game).outputs.map(({ time }) => time)).toEqual([
      100, 200,
    ]);
  });

  it('when deterministic measures the tick rate of each world', () => {
    const timed = deterministic({ ...game, step: (world) => void (world.now = performance.now()) });
    const worlds = [10, 50, 10].map((fps) => timed.start(Uint8Array.of(fps)));
    for (const world of worlds) timed.step(world, undefined, 1);
    expect(worlds.map(({ now }) => now)).toEqual([100, 20, 100]);
  });
});

it("calls input, and subscribes to it, under the tape's rules", () => {
  const seen = [];
  function input(...args) {
    seen.push(currentTerms().rules);
    return defer(() => {
      seen.push(currentTerms().rules);
      return game.input(...args);
    });
  }
  const replay = new pad.Replay({ ...oneSecondAt(10), rules: 2 }, { ...game, input });
  expect([replay.length, seen, currentTerms()]).toEqual([10, [2, 2, 2, 2], {}]);
});
