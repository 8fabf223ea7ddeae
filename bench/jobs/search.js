// One operation is a step of a search. The result is what it found.
import * as fc from 'fast-check';
import { ReplayError } from 'marblepad';
import { explore, runReplay } from 'marblepad/marbles';
import { arbitraryRecording } from 'marblepad/marbles/fast-check';
import * as errands from '../../examples/explore/errands.js';
import * as lander from '../../examples/explore/lander.js';
import * as platformer from '../../examples/explore/platformer.js';

const GAMES = { platformer, lander, errands };

/** The steps to the goal or the crash, or null. Each recording has up to 400 moves, or about half a minute. */
function monkeySteps({ default: game, map, goal = () => false }, seed, maxSteps) {
  const recordings = arbitraryRecording(map, { maxMoves: 400, pads: 1 });
  let steps = 0;
  for (let batch = 0; ; batch++) {
    for (const recording of fc.sample(recordings, { seed: 1e6 * seed + batch, numRuns: 50 })) {
      // A game that is over ends its recording, so the monkey wastes no steps there.
      const until = (world) => goal(world) || world.isOver;
      try {
        const { state, outputs } = runReplay(recording, game, { until });
        steps += outputs.length;
        if (goal(state)) return steps;
      } catch (error) {
        if (error instanceof ReplayError) return steps + error.tick;
        throw error;
      }
      if (steps >= maxSteps) return null;
    }
  }
}

async function searchSteps({ default: game, map, place, goal }, seed, maxSteps, hasPlace) {
  const options = { map, goal, seed, maxSteps, place: hasPlace ? place : undefined };
  const { findings, steps } = await explore(game, options);
  return findings.length > 0 ? steps : null;
}

export const setUp =
  ({ game, player, seed }) =>
  (maxSteps) =>
    player === 'monkey'
      ? monkeySteps(GAMES[game], seed, maxSteps)
      : searchSteps(GAMES[game], seed, maxSteps, player === 'place');
