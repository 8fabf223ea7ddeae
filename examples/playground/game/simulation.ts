// The game as a replay needs it.
import * as t from 'io-ts';
import { decodeStartup, encodeStartup, type RawInput, type Simulation } from 'marblepad';
import { pipeline } from '../input/maps.js';
import { newWorld, step, type Input, type World } from './world.js';

/** A tape replays only under the rules that it was played by. */
const RULES = 2;
const Startup = t.intersection([
  t.type({ game: t.literal('gem run'), seed: t.Int }),
  t.partial({ rules: t.number }),
]);

export const newStartup = (seed = Math.floor(Math.random() * 2 ** 32)): Uint8Array =>
  encodeStartup({ game: 'gem run', rules: RULES, seed });

export const simulation: Simulation<RawInput, Input, World> = {
  input: pipeline,
  start(startup) {
    const read = decodeStartup(startup, Startup);
    if (read._tag === 'Left') throw new Error(`It is not a tape of Gem Run (${read.left.message})`);
    if (read.right.rules !== RULES)
      throw new Error('It was played by the rules of another version of Gem Run.');
    return newWorld(read.right.seed);
  },
  step,
  clone: (world) => structuredClone(world),
};
