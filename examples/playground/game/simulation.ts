// The game as a replay needs it.
import * as t from 'io-ts';
import { controllerPipeline, decodeStartup, encodeStartup, orThrow } from 'marblepad';
import type { ActionState, RawInput, Simulation } from 'marblepad';
import { gameMap, pipelineOptions, type Action } from '../input/maps.js';
import { newWorld, step, type World } from './world.js';

const Startup = t.type({ game: t.literal('gem run'), seed: t.Int });

export const newStartup = (): Uint8Array =>
  encodeStartup({ game: 'gem run', seed: Math.floor(Math.random() * 2 ** 32) });

export const simulation: Simulation<RawInput, ActionState<Action>, World> = {
  input: controllerPipeline(gameMap, pipelineOptions),
  start: (startup) => newWorld(orThrow(decodeStartup(startup, Startup)).seed),
  step,
};
