import { check } from '../core/support/check.js';
import type { GameRun } from './game-run.js';

type GameFunction = 'start' | 'step' | 'clone';

function checkResult(isValid: boolean, source: GameFunction, rule: string, given: unknown): void {
  if (!isValid) check(false, `deterministic: what ${source} returns`, rule, given);
}

function checkWorld(source: GameFunction, world: unknown): object {
  const isObject = Object(world) === world && !(world instanceof Promise);
  checkResult(isObject, source, 'the world, as an object and not a promise', world);
  return world as object;
}

function isPlain(world: object): boolean {
  const prototype = Object.getPrototypeOf(world) as object | null;
  return Array.isArray(world) || !prototype || !Object.getPrototypeOf(prototype);
}

/** A shallow copy of an immutable world. An instance may have #private fields, and so gets none. */
function alias(source: GameFunction, world: object): object {
  checkResult(isPlain(world), source, 'a new object', 'an instance that another run has');
  return Object.defineProperties(
    Array.isArray(world) ? [] : (Object.create(Object.getPrototypeOf(world) as object) as object),
    Object.getOwnPropertyDescriptors(world),
  );
}

/**
 * Finds a world's run by the world's identity. A game with immutable worlds may use one object in two
 * runs, as with `clone: (world) => world` or `start: () => INITIAL`, so the second run gets an alias.
 */
export class WorldRuns {
  private readonly runs = new WeakMap<object, GameRun>();
  /** What `start` returned twice before any step showed that worlds are immutable, and whether the runs were equal. */
  private readonly restarted = new WeakMap<object, boolean>();
  /** Instances that `clone` returned as they were. Their run must never advance. */
  private readonly shared = new WeakSet<object>();
  private isImmutable = false;

  get(world: object): GameRun {
    const run = this.runs.get(world);
    if (!run)
      throw new TypeError(
        'deterministic: this world is not from the start, step or clone that deterministic() returned. Make the world with the wrapped start, and copy it only with the wrapped clone.',
      );
    if (run.hasMovedTimers)
      throw new TypeError(
        'deterministic: this world has been stepped before, and its callback timers went on with the world ' +
          'that step returned. To run on from an old world, keep its timers in it, with createTimers().',
      );
    return run;
  }

  set(world: object, run: GameRun): object {
    this.runs.set(world, run);
    return world;
  }

  afterStart(given: unknown, run: GameRun): object {
    const world = checkWorld('start', given);
    const other = this.runs.get(world);
    if (!other) return this.set(world, run);
    if (this.isImmutable || Object.isFrozen(world)) return this.set(alias('start', world), run);
    // `start` may have reset the game's only world, which must stay that very object.
    const isEqual = other.ticks === 0 && other.settings.seed === run.settings.seed;
    this.restarted.set(world, isEqual && this.restarted.get(world) !== false);
    return this.set(world, run);
  }

  afterStep(before: object, given: unknown, run: GameRun): object {
    const world = checkWorld('step', given);
    checkResult(
      !this.shared.has(world),
      'clone',
      'a new object, unless every step returns one',
      'the instance itself',
    );
    if (world === before) return this.set(world, run);
    this.isImmutable = true;
    const wereEqual = this.restarted.get(before);
    const isMixedUp = wereEqual === false || (wereEqual && run.ticks > 1);
    checkResult(!isMixedUp, 'start', 'a new object each time', 'one object for two runs');
    const isTaken = (this.runs.get(world) ?? run).settings !== run.settings;
    return this.set(isTaken ? alias('step', world) : world, run);
  }

  afterClone(world: object, given: unknown, run: GameRun): object {
    const copy = checkWorld('clone', given);
    if (copy !== world) return this.set(copy, run);
    if (isPlain(world)) return this.set(alias('clone', world), run);
    this.shared.add(world);
    return world;
  }
}
