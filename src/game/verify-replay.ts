import { refusePageTape } from '../core/events/page-tapes.js';
import {
  checkRecording,
  type StreamedRecording,
  type TimedEvent,
} from '../core/events/recording.js';
import { ChecksumWatch, EMPTY_STATE } from './checksum-watch.js';
import type { Simulation } from './game.js';
import {
  eventsBefore,
  eventWords,
  heldAfter,
  heldWords,
  withoutBookkeeping,
} from './input-words.js';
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
export const PARTIAL_HASH =
  ' They were made by an older hash, which leaves out some of what this world holds. Record the run again to cover that.';

/** The last of the input between two checksums, and what was held before it. */
function inputWords(
  events: Iterable<TimedEvent<unknown>>,
  since: number,
  between: readonly TimedEvent<unknown>[],
  heading: string,
): string {
  const input = [...withoutBookkeeping(between)];
  const lines = input
    .slice(-MAX_LINES)
    .map(({ time, event }) => `\n  ${time} ms  ${eventWords(event)}`);
  const shownFrom = input.length > MAX_LINES ? input.at(-MAX_LINES)!.time : since;
  if (input.length > MAX_LINES)
    lines.unshift(`\n  ${input.length - MAX_LINES} earlier events, and then`);
  const held = heldWords(heldAfter(eventsBefore(events, shownFrom)));
  if (!held) return `${heading}:${lines.join('') || ' none'}`;
  return lines.length === 0
    ? `Held throughout: ${held}. There was no other input.`
    : `Held at ${shownFrom} ms: ${held}. ${heading}:${lines.join('')}`;
}

function desync<Event, State>(
  { events }: StreamedRecording<Event>,
  watch: ChecksumWatch<State>,
): Verification<Event> {
  const { good, bad } = watch;
  const [since, until] = [good?.time ?? 0, bad!.time];
  const input: TimedEvent<Event>[] = [];
  for (const timed of eventsBefore(events, until)) if (timed.time >= since) input.push(timed);
  const heading = good ? 'Input between them' : 'Input until then';
  const words = bad!.tick === 0 ? '' : ` ${inputWords(events, since, input, heading)}`;
  const message = watch.verdict() + words;
  return { ok: false, lastGoodTick: good?.tick ?? 0, firstBadTick: bad!.tick, input, message };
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
  refusePageTape(recording);
  const { checksums = [], incomplete } = recording;
  if (checksums.length === 0) {
    throw new Error(
      'The recording has no checksums to verify. Call tape.checksum(tick, state) while recording.',
    );
  }
  checkGame('verifyReplay', simulation, 'input');
  const watch = new ChecksumWatch(checksums, simulation);
  const compare = ({ tick, world }: { tick: number; world: State }): void => watch.see(tick, world);
  const run = new SimulationRun(recording, simulation, compare, compare);
  try {
    for (let tick = watch.nextTick; tick !== undefined; tick = watch.nextTick) {
      run.runToTick(tick);
      if (watch.nextTick === tick) break;
    }
    watch.end(run.tick);
    if (watch.bad) return desync(recording, watch);
    if (watch.isEmpty) throw new Error(EMPTY_STATE);
    // A crash is often after the last checksum. A pipeline need not complete, so this ends with its input.
    while (!run.isFinished && run.inputEndedAt === undefined) run.runToTick(run.tick + 1);
  } catch (error) {
    // The difference came first. The run went on only to name a field.
    if (watch.bad) return desync(recording, watch);
    throw error;
  } finally {
    run.dispose();
  }
  const message = `All ${checksums.length} checksums agree.${watch.isPartial ? PARTIAL_HASH : ''}${incomplete ? INCOMPLETE : ''}`;
  return { ok: true, checked: checksums.length, message };
}
