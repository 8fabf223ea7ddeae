// The games of the benchmark, which has more seeds and the monkey.
import { explore, runReplay } from 'marblepad/marbles';
import { beforeAll, describe, expect, it, vi } from 'vitest';
import * as errands from '../../examples/explore/errands.js';
import * as lander from '../../examples/explore/lander.js';
import * as level from '../../examples/explore/platformer.js';

// Each search takes up to a million steps.
vi.setConfig({ testTimeout: 180_000, hookTimeout: 180_000 });

const { platformer, place, goal } = level;
const reaches = (recording, game, until) => runReplay(recording, game, { until }).isStopped;

it('lands on an analog stick within the default steps', async () => {
  const { findings } = await explore(lander.default, {
    ...{ map: lander.map, place: lander.place, goal: lander.goal },
  });
  expect(reaches(findings[0].recording, lander.default, lander.goal)).toBe(true);
});

it.each([
  ['with', errands.place],
  ['without', undefined],
])('finds the crash behind four errands and a long press, %s a place', async (_, place) => {
  const { findings } = await explore(errands.default, { map: errands.map, place });
  expect(findings).toMatchObject([{ kind: 'crash' }]);
  expect(() => runReplay(findings[0].recording, errands.default)).toThrow(
    findings[0].error.message,
  );
});

describe('the platformer', () => {
  let first;
  beforeAll(async () => void (first = await explore(platformer(), { place, goal })));

  it('is finished within the default steps, by a way with no death in it', () => {
    const { state } = runReplay(first.findings[0].recording, platformer(), { until: goal });
    expect(state).toMatchObject({ hasWon: true, deaths: 0 });
  });

  it('is finished again after a retuning, sooner from the old tape than from nothing', async () => {
    const retuned = platformer({ topSpeed: 2.3 });
    const [old] = first.findings;
    expect(reaches(old.recording, retuned, goal)).toBe(false);
    const { findings, steps } = await explore(retuned, { place, goal, from: [old.recording] });
    expect(reaches(findings[0].recording, retuned, goal)).toBe(true);
    expect((await explore(retuned, { place, goal, maxSteps: 2 * steps })).findings).toEqual([]);
  });
});
