import { callbackIn } from '../callbacks.js';
import { controllerSetupOf } from '../input-maps.js';
import type { ExploreOptions, Explored } from './types.js';

const CALLBACKS = ['place', 'goal', 'always', 'states'] as const;
const VALUES = ['map', 'startup', 'pads', 'pointerSize'] as const;

/** The options that a game brings: the exports of its module, or else its fields. */
export function ownOptionsOf<World>(
  game: Explored<World>,
  module: object = game,
): ExploreOptions<World> {
  const owners = [module, game] as Record<string, unknown>[];
  const entries = [
    ...CALLBACKS.map((name) => [name, callbackIn(owners, name)]),
    ...VALUES.map((name) => [name, owners[0][name] ?? owners[1][name]]),
  ];
  // A module often exports the map of one state, and a controller knows them all.
  const unused = controllerSetupOf(game.input) ? 'map' : undefined;
  return Object.fromEntries(
    entries.filter(([name, value]) => value !== undefined && name !== unused),
  ) as ExploreOptions<World>;
}
