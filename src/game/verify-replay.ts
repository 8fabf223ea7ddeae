import { checkedPartOf } from '../core/checksums/checked-part.js';
import { compareWithChecksum, isOfNothing } from '../core/checksums/comparison.js';
import {
  checkRecording,
  Cursor,
  type Checksum,
  type Listed,
  type StreamedRecording,
  type TimedEvent,
} from '../core/events/recording.js';
import { printable } from '../core/support/result.js';
import type { Simulation } from './game.js';
import { checkGame } from './runner.js';
import { SimulationRun } from './simulation-run.js';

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

const MAX_LINES = 20;

const INCOMPLETE =
  ' The recording is incomplete: it was saved mid-run, cut short or damaged, and only this much could be checked.';
const PARTIAL =
  ' They were made by an older hash, which leaves out some of what this world holds. Record the run again to cover that.';
const EMPTY =
  'Every checksum is of an empty state, so they prove nothing. Give tape.checksum the world that start returns and step changes.';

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
    .slice(0, MAX_LINES)
    .map(({ time, event }) => `\n  ${time} ms  ${printable(JSON.stringify(event))}`);
  if (input.length > MAX_LINES) lines.push(`\n  and ${input.length - MAX_LINES} more`);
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
  for (const { tick } of checksums) {
    if (tick < last) return [...checksums].sort((a, b) => a.tick - b.tick);
    last = tick;
  }
  return checksums;
}

/**
 * Replays a whole recording, and compares the game's state with each checksum. It throws if there are
 * none, or if they are of an empty state. If the game throws, so does this, with a `ReplayError`.
 */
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
  checkGame('verifyReplay', simulation, 'input');
  const waiting = new Cursor(inTickOrder(checksums));
  let good: Checksum | undefined;
  let detail: string | undefined;
  let isEmpty = true;
  let isPartial = false;
  // Compared as each tick ends, since one event may make several.
  const compare = ({ tick, world }: { tick: number; world: State }): void => {
    while (waiting.coming?.tick === tick && detail === undefined) {
      const comparison = compareWithChecksum(checkedPartOf(simulation, world), waiting.coming);
      if (comparison.agrees) {
        good = waiting.take();
        isEmpty &&= isOfNothing(good);
        isPartial ||= comparison.isPartial;
      } else detail = comparison.field ? ` ${comparison.field}.` : '';
    }
  };
  const run = new SimulationRun(recording, simulation, compare);
  try {
    compare(run);
    while (waiting.coming) {
      const next = waiting.coming;
      run.runToTick(next.tick);
      if (waiting.coming === next)
        return desync(recording, good, next, detail ?? ` It ended at tick ${run.tick}.`);
    }
    if (isEmpty) throw new Error(EMPTY);
    // A crash is often after the last checksum. A pipeline need not complete, so this ends with its input.
    while (!run.isFinished && run.inputEndedAt === undefined) run.runToTick(run.tick + 1);
  } finally {
    run.stop();
  }
  const message = `All ${checksums.length} checksums agree.${isPartial ? PARTIAL : ''}${incomplete ? INCOMPLETE : ''}`;
  return { ok: true, checked: checksums.length, message };
}
