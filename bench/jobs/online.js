// One operation is a frame of two machines, which play two people's recorded pads over a bad line.
// A contender exports join({ seat, out, back, now }), which gives `advance(input)` and `tick()`.
import { padInputsOf } from '../contenders/online/pad-inputs.js';
import { lineOf } from '../harness/line.js';

const FRAMES = 10_000;
const FROZEN_AFTER = 600;

const frozenByThrow = () => ({ isFrozen: true });

export function setUp({ path, burst = 1, isTimed }, { join }) {
  const inputs = padInputsOf(path);
  let time = 0;
  const now = (Date.now = performance.now = () => time);

  async function play(seed) {
    const lines = [0, 1].map((seat) => lineOf(`${seed} ${seat}`, burst));
    const machines = [];
    for (const seat of [0, 1])
      machines.push(await join({ seat, out: lines[seat], back: lines[1 - seat], now }));
    let [stalled, movedAt, counted] = [0, 0, 0];
    for (let frame = 0; frame < FRAMES && frame - movedAt < FROZEN_AFTER; frame++) {
      time += 1000 / 60;
      for (const line of lines) line.advance();
      for (let seat = 0; seat < 2; seat++) {
        const before = machines[seat].tick();
        machines[seat].advance(inputs[seat][frame % inputs[seat].length]);
        // The frames before the first tick are the handshake's.
        if (before > 0) counted++;
        if (machines[seat].tick() > before) movedAt = frame;
        else if (before > 0) stalled++;
      }
    }
    for (const machine of machines) machine.leave?.();
    const bytes = lines.map((line) => (line.bytes * 120) / counted);
    return {
      bytes: Math.max(...bytes),
      stalled: stalled / counted,
      isFrozen: movedAt < FRAMES - FROZEN_AFTER,
    };
  }

  return async (count) => {
    const runs = [];
    for (let seed = 0; seed < (isTimed ? count / FRAMES : count); seed++)
      runs.push(await play(isTimed ? 0 : seed).catch(frozenByThrow));
    return isTimed ? FRAMES * runs.filter(({ isFrozen }) => !isFrozen).length : runs;
  };
}
