import {
  checkRecording,
  type Checksum,
  type Recording,
  type TimedEvent,
} from '../core/events/recording.js';
import { printable } from '../core/support/result.js';
import { hashWorld } from '../core/support/world-hash.js';
import { SimulationRun } from './simulation-run.js';
import type { Simulation } from './simulation.js';

export type Verification<Event> = { readonly message: string } & (
  | { readonly ok: true; readonly checked: number }
  | {
      readonly ok: false;
      /** 0 if the very first checksum differs. */
      readonly lastGoodTick: number;
      readonly firstBadTick: number;
      /** What the ticks between the two saw. */
      readonly input: readonly TimedEvent<Event>[];
    }
);

const MOST_LINES = 20;

function desync<Event>(
  { events }: Recording<Event>,
  good: Checksum | undefined,
  bad: Checksum,
): Verification<Event> {
  const lastGoodTick = good?.tick ?? 0;
  const input = events.filter(({ time }) => time >= (good?.time ?? 0) && time < bad.time);
  const lines = input
    .slice(0, MOST_LINES)
    .map(({ time, event }) => `\n  ${time} ms  ${printable(JSON.stringify(event))}`);
  if (input.length > MOST_LINES) lines.push(`\n  and ${input.length - MOST_LINES} more`);
  const message = `The replay agrees at tick ${lastGoodTick} and differs at tick ${bad.tick}. Input between them:${lines.join('') || ' none'}`;
  return { ok: false, lastGoodTick, firstBadTick: bad.tick, input, message };
}

/** Replays a recording and compares the game's state with each checksum. It throws if there are none. */
export function verifyReplay<Event, Frame, State>(
  recording: Recording<Event>,
  simulation: Simulation<Event, Frame, State>,
): Verification<Event> {
  checkRecording(recording);
  const checksums = [...(recording.checksums ?? [])].sort((a, b) => a.tick - b.tick);
  if (checksums.length === 0) {
    throw new Error(
      'The recording has no checksums to verify. Call tape.checksum(tick, state) while recording.',
    );
  }
  const { checksumOf = (state: State): unknown => state } = simulation;
  let agreed = 0;
  // Compared as each tick ends, since one event may make several.
  const compare = ({ tick, world }: { tick: number; world: State }): void => {
    while (
      checksums.at(agreed)?.tick === tick &&
      hashWorld(checksumOf(world)) === checksums[agreed].hash
    )
      agreed++;
  };
  const run = new SimulationRun(recording, simulation, compare);
  try {
    compare(run);
    for (const [index, checksum] of checksums.entries()) {
      run.runToTick(checksum.tick);
      if (agreed <= index) return desync(recording, checksums[index - 1], checksum);
    }
  } finally {
    run.stop();
  }
  return {
    ok: true,
    checked: checksums.length,
    message: `All ${checksums.length} checksums agree.`,
  };
}
