// A player reloads ten minutes into a match. Time is virtual, so every figure but the CPU time is the same on any machine.
import { GameClock } from 'marblepad';
import { rollback, simulatedNetwork } from 'marblepad/net';
import { Subject } from 'rxjs';
import { codec, game } from '../contenders/online/marblepad.js';
import { padInputsOf } from '../contenders/online/pad-inputs.js';

const MATCH_FRAMES = 10 * 60 * 60;

/** A world that is 50 kB when it is saved. */
const saving = {
  ...game,
  save: ({ hash }) => `${hash}`.padEnd(50_000),
  restore: (text) => ({ hash: +text }),
};

function rejoinOnce(inputs, rules, options, seed) {
  const clock = new GameClock();
  const network = simulatedNetwork(clock, { seed, latency: 50, loss: 0.05 });
  const [states, outputs] = [[new Subject(), new Subject()], []];
  let [frame, bytes, stalls] = [0, 0, 0];
  const line = network.link(0, 1);
  const counted = { ...line, send: (message) => ((bytes += message.length), line.send(message)) };
  const join = (machine) => {
    const seats = machine ? [network.link(1, 0), 'local'] : ['local', counted];
    return states[machine]
      .pipe(rollback(rules, { codec, seats, scheduler: clock, rejoinWithin: 30_000, ...options }))
      .subscribe((output) => (outputs[machine] = output));
  };
  /** Returns the CPU time that it took. */
  function runUntil(isDone) {
    const start = performance.now();
    for (let left = 2 * MATCH_FRAMES; !isDone(); left--) {
      if (left === 0) throw new Error('The machine never rejoined.');
      clock.advanceTo(Math.round((++frame * 1000) / 60));
      states.forEach((state$, seat) =>
        state$.next(inputs[seat][frame % inputs[seat].length].state),
      );
      stalls += outputs[0].isStalled;
    }
    return performance.now() - start;
  }
  join(0);
  const leaver = join(1);
  const matchCpu = runUntil(() => frame === MATCH_FRAMES);
  leaver.unsubscribe();
  runUntil(() => frame === MATCH_FRAMES + 60);
  const reloadedAt = clock.now();
  [bytes, stalls, outputs[1]] = [0, 0];
  join(1);
  const cpu = runUntil(() => outputs[1]?.events.some(({ type }) => type === 'rejoined'));
  return { seconds: (clock.now() - reloadedAt) / 1000, bytes, stalls, cpu: cpu / matchCpu };
}

export function setUp({ path, isSaved, catchUpTicks }) {
  const inputs = padInputsOf(path);
  const once = (_, seed) => rejoinOnce(inputs, isSaved ? saving : game, { catchUpTicks }, seed);
  return (length) => Array.from({ length }, once);
}
