// Checks of the functions with which a test looks at a game's world.

import { check } from '../src/core/support/check.js';
import { quote } from '../src/core/support/result.js';

/** What a test says of a game, for `explore`, `toReplay` and the command line. */
export interface WorldChecks<World> {
  /** True where the game has been won, or whatever else should be possible. */
  readonly goal?: (world: World) => unknown;
  /** A rule that holds after every tick. It is broken if this returns false or throws. */
  readonly always?: (world: World) => boolean;
  /** For a controller whose handlers call `enter` and `leave`: the states that are entered in this world. */
  readonly states?: (world: World) => readonly string[];
}

export function checkCallbacks(place: string, callbacks: Record<string, unknown>): void {
  for (const [name, given] of Object.entries(callbacks))
    check(
      given === undefined || typeof given === 'function',
      `${place}: ${name}`,
      'a function',
      given,
    );
}

/**
 * The first function of this name in a module or its game. Anything else of that name, such as the
 * position of a level's goal, is not meant for us, but a rule must never be passed over.
 */
export function callbackIn<T>(owners: readonly object[], name: string): T | undefined {
  const values = owners.map((owner) => (owner as Record<string, unknown>)[name]);
  const at = values.findIndex((value) => typeof value === 'function');
  if (at >= 0) return (values[at] as () => unknown).bind(owners[at]) as T;
  if (name === 'always')
    for (const value of values)
      check(value === undefined, 'The rule "always"', 'a function', value);
  return undefined;
}

/** The checks that a game brings: the exports of its module, or else its fields. */
export const checksIn = <World>(...owners: object[]): WorldChecks<World> => ({
  goal: callbackIn(owners, 'goal'),
  always: callbackIn(owners, 'always'),
  states: callbackIn(owners, 'states'),
});

/** A promise is always truthy, and an assertion inside one would fail after the test has passed. */
export function synchronous<T>(name: string, result: T): T {
  if (!(result instanceof Promise)) return result;
  result.catch(() => {});
  throw new TypeError(`${name} returned a promise, but must not be async.`);
}

/** A goal that needs no play would be reached by any tape, whatever the game does. */
export function isAtGoal<World>(
  goal: (world: World) => unknown,
  world: World,
  tick: number,
): boolean {
  if (!synchronous('goal', goal(world))) return false;
  if (tick > 0) return true;
  throw new RangeError('"goal" is true before the first tick, so to reach it proves nothing.');
}

/** Undefined if the rule holds. Otherwise it has the `error`, if the rule threw one. */
export function breachOf<World>(
  always: (world: World) => boolean,
  world: World,
): { readonly error?: unknown } | undefined {
  let answer: unknown;
  try {
    answer = always(world);
  } catch (error) {
    return { error };
  }
  if (typeof answer === 'boolean') return answer ? undefined : {};
  // A misspelt field gives undefined, which must neither pass nor look like a fault of the game.
  synchronous('always', answer);
  throw new TypeError(`always must return true or false, but returned ${quote(answer)}.`);
}
