import type { InputMapLike } from '../../src/core/bindings/input-map.js';
import { check, checkCount, checkFields } from '../../src/core/support/check.js';
import { checkGame } from '../../src/game/runner.js';
import { checkCallbacks } from '../callbacks.js';
import { checkedStates } from '../checked-states.js';
import { controllerSetupOf, isMap, type ControllerSetup } from '../input-maps.js';
import { ownOptionsOf } from './own-options.js';
import type { ExploreOptions, Explored } from './types.js';

export const DEFAULT_MAX_STEPS = 4_000_000;
const MOST_PADS = 64;

const OPTIONS: readonly (keyof ExploreOptions<unknown>)[] = [
  'place',
  'goal',
  'always',
  'map',
  'states',
  'from',
  'bindings',
  'renamed',
  'startup',
  'seed',
  'maxSteps',
  'maxTicks',
  'keepGoing',
  'pads',
  'pointerSize',
  'maxPlaces',
  'maxCopies',
  'signal',
  'onProgress',
];

type Defaulted = 'from' | 'seed' | 'maxSteps' | 'maxTicks' | 'pointerSize' | 'maxPlaces';

/** The options, checked and with their defaults. */
export interface Settings<World>
  extends
    Omit<ExploreOptions<World>, Defaulted | 'map' | 'states'>,
    Required<Pick<ExploreOptions<World>, Defaulted>> {
  readonly game: Explored<World>;
  readonly maps: readonly InputMapLike[] | undefined;
  readonly controller: ControllerSetup | undefined;
  /** `states`, with its answer checked. */
  readonly states: ((world: World) => readonly string[]) | undefined;
  /** The controller has a variable step, so its ticks are commands. */
  readonly sendsTicks: boolean;
}

/** `ownOptions` are the defaults that the game brings, if they are more than its fields. */
export function settingsOf<World>(
  game: Explored<World>,
  given: ExploreOptions<World>,
  ownOptions?: ExploreOptions<World>,
): Settings<World> {
  checkGame('explore', game, 'input');
  checkFields('explore: the options', given, OPTIONS);
  const { startup: ownStartup, ...own } = ownOptions ?? ownOptionsOf(game);
  // Tapes bring their own startup.
  const options = { ...own, ...(!given.from?.length && { startup: ownStartup }), ...given };
  const {
    place,
    goal,
    always,
    states,
    onProgress,
    map,
    startup,
    pads = 1,
    maxCopies = 1,
  } = options;
  const { from = [], seed = 1, maxSteps = DEFAULT_MAX_STEPS, maxTicks = 1e6 } = options;
  const { maxPlaces = 50_000, pointerSize = { width: 1280, height: 720 } } = options;
  checkCallbacks('explore', { place, goal, always, states, onProgress });
  if (maxSteps !== Infinity) checkCount('explore: maxSteps', maxSteps);
  checkCount('explore: maxTicks', maxTicks);
  checkCount('explore: maxPlaces', maxPlaces, 16);
  checkCount('explore: maxCopies', maxCopies);
  check(
    Number.isInteger(pads) && pads >= 0 && pads <= MOST_PADS,
    'explore: pads',
    `from 0 to ${MOST_PADS}`,
    pads,
  );
  const isSize = [pointerSize?.width, pointerSize?.height].every(
    (side) => side > 0 && side < Infinity,
  );
  check(isSize, 'explore: pointerSize', 'a width and a height', pointerSize);
  check(Array.isArray(from), 'explore: from', 'a list of recordings', from);
  check(
    typeof seed === 'string' || Number.isFinite(seed),
    'explore: seed',
    'a number or a text',
    seed,
  );
  const isBytes = startup === undefined || ArrayBuffer.isView(startup);
  check(isBytes, 'explore: startup', 'bytes, as from encodeStartup', startup);
  const controller = controllerSetupOf(game.input);
  const maps =
    map === undefined ? undefined : [map].flat<(InputMapLike | readonly InputMapLike[])[]>();
  check(maps?.every(isMap) ?? true, 'explore: map', 'a map, or a list of maps', map);
  if (!controller && !maps)
    throw new TypeError(
      "explore: the game's input is not a controllerPipeline, so give its bindings as the option map.",
    );
  return {
    ...options,
    ...{ game, from, seed, maxSteps, maxTicks, maxPlaces, pointerSize, maps, controller },
    states: states && checkedStates('explore', states, controller),
    sendsTicks: controller?.fps === 'variable',
  };
}
