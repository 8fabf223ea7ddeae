import { defer, map, type OperatorFunction } from 'rxjs';
import { checkFps, msOfTick } from '../core/frames/tick-time.js';
import { checkCount } from '../core/support/check.js';
import { checkedPartOf } from '../core/checksums/checked-part.js';
import { differingField, keptState } from '../core/checksums/kept-state.js';
import { hashWorld } from '../core/checksums/world-hash.js';
import type { Game } from '../game/game.js';
import { checkGame, runStart, runStep } from '../game/runner.js';
import { codecOf } from './frames/frame-codec.js';
import { SeatFrames, type MatchInputs } from './frames/match-inputs.js';
import { packValues } from './frames/packed-frame.js';
import { readersOf } from './match/local-machine.js';
import type { LocalInput, RollbackOptions } from './types.js';

export interface SyncTestOptions<A extends string = string> extends Pick<
  RollbackOptions<A>,
  'codec' | 'startup' | 'fps'
> {
  /** How many players there are. One player's state works them all. Default: 2. */
  readonly seats?: number;
  /** How many ticks are run again each time. Default: 8. */
  readonly window?: number;
}

function mismatchError(tick: number, kept: string, world: unknown): Error {
  const field =
    differingField(kept, keptState(world)) ?? 'one object that two fields share has become two';
  return new Error(
    `Tick ${tick} differs when it is run again: ${field}. Check that clone copies all that step changes and keeps shared objects shared, and that step is deterministic.`,
  );
}

/**
 * Plays a game with no network, and rolls back at every tick. It fails, naming the tick and the
 * field, if a rerun differs: then `clone` misses something, or `step` is not deterministic.
 */
export function syncTest<World, A extends string, Effect>(
  game: Game<World, MatchInputs<NoInfer<A>>, Effect>,
  { codec, startup = new Uint8Array(), seats = 2, window = 8, fps = 60 }: SyncTestOptions<A>,
): OperatorFunction<LocalInput<A>, { readonly world: World; readonly tick: number }> {
  const { rest } = codecOf('syncTest', codec);
  checkGame('syncTest', game, 'clone');
  checkCount('syncTest: seats', seats);
  checkCount('syncTest: window', window);
  checkFps('syncTest', fps);
  const terms = { fps: () => fps, rollsBack: true };
  const step = (world: World, inputs: SeatFrames, tick: number): World =>
    runStep(game, world, inputs, tick, msOfTick(tick, fps), terms);
  return (source) =>
    defer(() => {
      // One world is never copied, so a fault that every copy shares still shows.
      let reference = runStart(game, startup, terms);
      let world = game.clone!(reference);
      const history: { before: World; inputs: SeatFrames; hash: number; after: string }[] = [];
      return source.pipe(
        map((state, index) => {
          const tick = index + 1;
          const readers = readersOf(state, Array.isArray(state) || 'player' in state ? seats : 1);
          const inputs = new SeatFrames();
          for (let seat = 0; seat < seats; seat++)
            inputs.push(rest.with(packValues(rest.layout, readers[seat] ?? readers[0])));
          reference = step(reference, inputs, tick);
          const part = checkedPartOf(game, reference);
          history.push({ before: world, inputs, hash: hashWorld(part), after: keptState(part) });
          if (history.length > window) history.shift();
          world = history[0].before;
          history.forEach((entry, at) => {
            const pastTick = tick - history.length + 1 + at;
            entry.before = game.clone!(world);
            world = step(world, entry.inputs, pastTick);
            const again = checkedPartOf(game, world);
            if (hashWorld(again) !== entry.hash) throw mismatchError(pastTick, entry.after, again);
          });
          return { world, tick };
        }),
      );
    });
}
