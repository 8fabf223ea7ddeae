// The game as a replay needs it.
import * as t from 'io-ts';
import { decodeStartup, encodeStartup } from 'marblepad';
import type { ActionReader, RawInput, Simulation } from 'marblepad';
import { pipeline, type Action } from '../input/maps.js';
import { newWorld, step, type World } from './world.js';

const Startup = t.type({ game: t.literal('gem run'), seed: t.Int });

export const newStartup = (): Uint8Array =>
  encodeStartup({ game: 'gem run', seed: Math.floor(Math.random() * 2 ** 32) });

export const simulation: Simulation<RawInput, ActionReader<Action>, World> = {
  input: pipeline,
  start(startup) {
    const read = decodeStartup(startup, Startup);
    if (read._tag === 'Left') throw new Error(`It is not a tape of Gem Run (${read.left.message})`);
    return newWorld(read.right.seed);
  },
  step,
};
