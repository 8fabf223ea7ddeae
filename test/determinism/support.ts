import * as pad from 'marblepad';
import { deterministic } from 'marblepad/determinism';
import { onTestFinished } from 'vitest';

export const seed = (n) => pad.encodeStartup({ seed: n });

export const pipeAt = (tickOf) => (raw$, clock) =>
  raw$.pipe(pad.bind({ fire: ['Space'] }), pad.threshold(), pad.actionState(tickOf(clock)));

export function play(game, world, ticks, from = 0) {
  for (let tick = from + 1; tick <= from + ticks; tick++)
    world = game.step(world, undefined, tick) ?? world;
  return world;
}

/** What `call` returns in tick 3, which is at 50 ms, of a run of `ticks` ticks. */
export function inStep(call, { startup = seed(1), ticks = 3 } = {}) {
  let result;
  const step = (_world, _state, tick) => void (tick === 3 && (result = call()));
  const game = deterministic({ start: () => ({}), step }, { fps: 60 });
  play(game, game.start(startup), ticks);
  return result;
}

/** Sets the machine's time zone for the rest of the test. */
export function liveIn(zone) {
  const before = process.env.TZ;
  process.env.TZ = zone;
  onTestFinished(() => {
    if (before === undefined) delete process.env.TZ;
    else process.env.TZ = before;
  });
}
