// Writes hours of two scripted pads to a file, or replays that file as it is read and gives the peak memory.
import {
  actionState,
  bind,
  encodeTape,
  openRecording,
  orThrow,
  Replay,
  threshold,
  ticks,
} from 'marblepad';
import { readFileSync, writeFileSync } from 'node:fs';
import { mapOf } from '../contenders/marblepad-map.js';
import { makeActions } from '../workload.js';

const EVENTS_AN_HOUR = 400_000;

function write(path, hours) {
  const events = Array.from({ length: hours * EVENTS_AN_HOUR }, (_, n) => {
    const [x, y] = [((n * 37) % 256) / 512, ((n * 91) % 256) / 512];
    return {
      time: 9 * n,
      event: {
        device: `pad${n & 1}`,
        control: 'PadLeftStick',
        value: Math.sqrt(x * x + y * y),
        x,
        y,
      },
    };
  });
  const bytes = orThrow(
    encodeTape({ startup: new Uint8Array(), duration: hours * 3_600_000, events }),
  );
  writeFileSync(path, bytes);
  return bytes.length;
}

function replay(path, hours) {
  const map = mapOf(makeActions());
  const played = new Replay(orThrow(openRecording(readFileSync(path))), {
    input: (raw$, scheduler) =>
      raw$.pipe(bind(map), threshold(), actionState(ticks(60, scheduler))),
    start: () => ({ x: 0 }),
    step: (world, state) => void (world.x += state.vector('move').x),
    clone: ({ x }) => ({ x }),
  });
  played.seek(Infinity);
  if (played.tick !== hours * 216_000) throw new Error(`The replay ended at tick ${played.tick}.`);
  return process.resourceUsage().maxRSS * 1024;
}

export const setUp =
  ({ folder, isWriting }) =>
  (hours) =>
    (isWriting ? write : replay)(`${folder}/${hours}-hours.tape`, hours);
