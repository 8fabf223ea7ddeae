import { defer, map, takeWhile, type OperatorFunction } from 'rxjs';
import { checkedPartOf } from '../core/checksums/checked-part.js';
import { differingField, keptState } from '../core/checksums/kept-state.js';
import { checkFps } from '../core/frames/tick-time.js';
import { check, checkCount } from '../core/support/check.js';
import { plainJson } from '../core/support/plain-json.js';
import { checkGame } from '../game/runner.js';
import { codecOf } from './frames/frame-codec.js';
import { forEachLocalMessage, readersOf, type LocalInput } from './frames/local-input.js';
import { mailOf, MAX_HELLOS } from './frames/mail.js';
import { SeatFrames } from './frames/match-inputs.js';
import { packValues } from './frames/packed-frame.js';
import { Rules } from './rules.js';
import { checkSaving, restoreWorld, saveWorld } from './saved-world.js';
import type { MatchGame, RollbackOptions } from './types.js';

export interface SyncTestOptions<A extends string = string, Hello = unknown> extends Pick<
  RollbackOptions<A>,
  'codec' | 'startup' | 'fps'
> {
  /** How many players there are. One player's state works them all. Default: 2, or one for each of `hellos`. */
  readonly seats?: number;
  /** The `hello` of each seat. */
  readonly hellos?: readonly Hello[];
  /** How many ticks are run again each time. Default: 8. */
  readonly window?: number;
}

const CLONE_FAULT =
  'when it is run again: %. Check that clone copies all that step changes and keeps shared objects shared, and that step is deterministic.';
const SAVE_FAULT =
  'after save and restore: %. Check that they keep all that step reads, and keep shared objects shared.';

interface PastTick<World> {
  before: World;
  readonly inputs: SeatFrames;
  readonly hash: number;
  readonly after: string;
}

function checkSame<World>(
  rules: Rules<World>,
  world: World,
  past: PastTick<World>,
  tick: number,
  fault: string,
): void {
  if (rules.hash(world) === past.hash) return;
  const field =
    differingField(past.after, keptState(checkedPartOf(rules.game, world))) ??
    'one object that two fields share has become two';
  throw new Error(`Tick ${tick} differs ${fault.replace('%', () => field)}`);
}

/**
 * Plays a game with no network, and rolls back at every tick. It fails, naming the tick and the
 * field, if a rerun differs: then `clone` misses something, or `step` is not deterministic. It checks
 * `save` and `restore` in the same way, and completes when the game `isOver`.
 */
export function syncTest<World, A extends string, Effect, Hello = unknown>(
  game: MatchGame<World, NoInfer<A>, Effect, Hello>,
  options: SyncTestOptions<A, NoInfer<Hello>>,
): OperatorFunction<LocalInput<A>, { readonly world: World; readonly tick: number }> {
  const { codec, startup = new Uint8Array(), hellos: given, window = 8, fps = 60 } = options;
  const { seats = given?.length ?? 2 } = options;
  const { rest } = codecOf('syncTest', codec);
  checkGame('syncTest', game, 'clone');
  checkSaving('syncTest', game);
  checkCount('syncTest: seats', seats);
  checkCount('syncTest: window', window);
  checkFps('syncTest', fps);
  const areHellos = !given || (Array.isArray(given) && given.length === seats);
  check(areHellos, 'syncTest: hellos', `a list of ${seats}, one for each seat`, given);
  const hellos = Array.from({ length: seats }, (_, seat) =>
    given?.[seat] === undefined ? undefined : plainJson('A hello', given[seat], MAX_HELLOS),
  );
  const rules = new Rules(game, fps, { fps: () => fps, rollsBack: true });

  function inputsOf(state: LocalInput<string>, carries: number[][]): SeatFrames {
    const count = Array.isArray(state) || 'player' in state ? seats : 1;
    const readers = readersOf(state, count);
    const messages = readers.map((): string[] => []);
    forEachLocalMessage(state, count, (json, index) => messages[index].push(json));
    const frames = carries.map((carry, seat) =>
      rest
        .with(packValues(rest.layout, readers[seat % count], carry))
        .withMail(mailOf(messages[seat % count])),
    );
    return new SeatFrames(...frames);
  }

  return (source) =>
    defer(() => {
      // One world is never copied, so a fault that every copy shares still shows.
      let reference = rules.start(startup, hellos);
      let world = game.clone!(reference);
      const carries = hellos.map((): number[] => []);
      const history: PastTick<World>[] = [];
      return source.pipe(
        map((state, index) => {
          const tick = index + 1;
          const inputs = inputsOf(state, carries);
          const saved = game.save && saveWorld(rules, reference);
          reference = rules.step(reference, inputs, tick);
          const after = keptState(checkedPartOf(game, reference));
          const latest = { before: world, inputs, hash: rules.hash(reference), after };
          if (history.push(latest) > window) history.shift();
          world = history[0].before;
          history.forEach((past, at) => {
            const pastTick = tick - history.length + 1 + at;
            past.before = game.clone!(world);
            world = rules.step(world, past.inputs, pastTick);
            checkSame(rules, world, past, pastTick, CLONE_FAULT);
          });
          if (saved !== undefined)
            checkSame(
              rules,
              rules.step(restoreWorld(rules, saved), inputs, tick),
              latest,
              tick,
              SAVE_FAULT,
            );
          return { world, tick };
        }),
        takeWhile(({ world }) => !game.isOver?.(world), true),
      );
    });
}
