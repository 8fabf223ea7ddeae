import {
  checkRecording,
  Cursor,
  type Checksum,
  type Listed,
  type StreamedRecording,
  type TimedEvent,
} from '../core/events/recording.js';
import { differingField, keptState } from '../core/support/kept-state.js';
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

const INCOMPLETE =
  ' The recording is incomplete: it was saved mid-run, cut short or damaged, and only this much could be checked.';
const EMPTY =
  ' But the state is empty, so they prove nothing. Return the world from start, or give checksumOf.';

/** `detail` says how the states differ, where that is known. */
function desync<Event>(
  { events }: StreamedRecording<Event>,
  good: Checksum | undefined,
  bad: Checksum,
  detail: string,
): Verification<Event> {
  const input: TimedEvent<Event>[] = [];
  for (const timed of events) {
    if (timed.time >= bad.time) break;
    if (timed.time >= (good?.time ?? 0)) input.push(timed);
  }
  const lines = input
    .slice(0, MOST_LINES)
    .map(({ time, event }) => `\n  ${time} ms  ${printable(JSON.stringify(event))}`);
  if (input.length > MOST_LINES) lines.push(`\n  and ${input.length - MOST_LINES} more`);
  const listed = lines.join('') || ' none';
  const message =
    bad.tick === 0
      ? `The replay differs at the start, before any input.${detail} Check the startup data, and that start uses nothing else.`
      : good
        ? `The replay agrees at tick ${good.tick} and differs at tick ${bad.tick}.${detail} Input between them:${listed}`
        : `The replay differs at tick ${bad.tick}, its first checksum.${detail} Input until then:${listed}`;
  return { ok: false, lastGoodTick: good?.tick ?? 0, firstBadTick: bad.tick, input, message };
}

function inTickOrder(checksums: Listed<Checksum>): Iterable<Checksum> {
  let last = 0;
  for (const { tick } of checksums)
    if (last > (last = tick)) return [...checksums].sort((a, b) => a.tick - b.tick);
  return checksums;
}

/** Replays a recording and compares the game's state with each checksum. It throws if there are none. */
export function verifyReplay<Event, Frame, State>(
  recording: StreamedRecording<Event>,
  simulation: Simulation<Event, Frame, State>,
): Verification<Event> {
  checkRecording(recording);
  const { checksums = [], incomplete } = recording;
  if (checksums.length === 0) {
    throw new Error(
      'The recording has no checksums to verify. Call tape.checksum(tick, state) while recording.',
    );
  }
  const { checksumOf = (state: State): unknown => state } = simulation;
  const waiting = new Cursor(inTickOrder(checksums));
  const emptyHashes = [{}, undefined].map(hashWorld);
  let good: Checksum | undefined;
  let detail: string | undefined;
  let isEmpty = true;
  // Compared as each tick ends, since one event may make several.
  const compare = ({ tick, world }: { tick: number; world: State }): void => {
    while (waiting.coming?.tick === tick && detail === undefined) {
      const { hash, state } = waiting.coming;
      if (hashWorld(checksumOf(world)) === hash) good = waiting.take();
      else {
        const field = state && differingField(state, keptState(checksumOf(world)));
        detail = field ? ` ${field}.` : '';
      }
      isEmpty &&= emptyHashes.includes(hash);
    }
  };
  const run = new SimulationRun(recording, simulation, compare);
  try {
    compare(run);
    for (let next; (next = waiting.coming);) {
      run.runToTick(next.tick);
      if (waiting.coming === next)
        return desync(recording, good, next, detail ?? ` It ended at tick ${run.tick}.`);
    }
  } finally {
    run.stop();
  }
  const message = `All ${checksums.length} checksums agree.${isEmpty ? EMPTY : ''}${incomplete ? INCOMPLETE : ''}`;
  return { ok: true, checked: checksums.length, message };
}
