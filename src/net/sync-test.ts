import { defer, map, type OperatorFunction } from 'rxjs';
import { checkFps } from '../core/frames/tick-time.js';
import { checkCount } from '../core/support/check.js';
import { differingField, keptState } from '../core/checksums/kept-state.js';
import { codecOf } from './frames/frame-codec.js';
import { valuesOf, type PackedFrame } from './frames/packed-frame.js';
import { readersOf } from './match/local-machine.js';
import { onTerms } from './on-terms.js';
import { checkGame } from './rollback.js';
import type { LocalInput, OnlineGame, RollbackOptions } from './types.js';

export interface SyncTestOptions<A extends string = string> extends Pick<
  RollbackOptions<A>,
  'codec' | 'startup' | 'fps'
> {
  /** How many players there are. One player's state works them all. Default: 2. */
  readonly seats?: number;
  /** How many ticks are run again each time. Default: 8. */
  readonly window?: number;
}

/**
 * Plays a game with no network, and rolls back at every tick. It fails, naming the tick and the
 * field, if a rerun differs: then `clone` misses something, or `step` is not deterministic.
 */
export function syncTest<World, A extends string, Effect>(
  given: OnlineGame<World, NoInfer<A>, Effect>,
  { codec, startup = new Uint8Array(), seats = 2, window = 8, fps = 60 }: SyncTestOptions<A>,
): OperatorFunction<LocalInput<A>, { readonly world: World; readonly tick: number }> {
  const { rest } = codecOf('syncTest', codec);
  checkGame('syncTest', given, ['start', 'step', 'clone']);
  checkCount('syncTest: seats', seats);
  checkCount('syncTest: window', window);
  checkFps('syncTest', fps);
  const game = onTerms(given, { fps: () => fps, rollsBack: true });
  return (source) =>
    defer(() => {
      let world = game.start(startup);
      const past: { tick: number; before: World; inputs: PackedFrame[]; after: string }[] = [];
      const run = (inputs: PackedFrame[], tick: number): string => {
        const result = game.step(world, inputs, tick);
        if (result !== undefined) world = result;
        return keptState(game.checksumOf ? game.checksumOf(world) : world);
      };
      return source.pipe(
        map((state, index) => {
          const tick = index + 1;
          const readers = readersOf(state, Array.isArray(state) || 'player' in state ? seats : 1);
          const inputs = Array.from({ length: seats }, (_, seat) =>
            rest.with(valuesOf(rest.layout, readers[seat] ?? readers[0])),
          );
          if (
            past.push({ tick, before: game.clone(world), inputs, after: run(inputs, tick) }) >
            window
          )
            past.shift();
          world = past[0].before;
          for (const entry of past) {
            entry.before = game.clone(world);
            const after = run(entry.inputs, entry.tick);
            const field = after !== entry.after && differingField(entry.after, after);
            if (field)
              throw new Error(
                `Tick ${entry.tick} differs when it is run again: ${field}. Check that clone copies all that step changes, and that step is deterministic.`,
              );
          }
          return { world, tick };
        }),
      );
    });
}
