import type { Page } from 'playwright-core';
import { gesturesOf } from '../../../marbles/shrink/page-passes.js';
import type { RawInput } from '../../core/events/events.js';
import { inMemory, type Bytes, type Recording } from '../../core/events/recording.js';
import { orThrow } from '../../core/support/result.js';
import { openPageTape } from '../../page/open-page-tape.js';
import type { ReplayReport } from '../../page/replay/report.js';
import { fromHex } from '../../tape/hex.js';
import { encodeTape } from '../../tape/tape-encode.js';
import { askDriver } from './attach.js';
import { judgeRun, runTape, type RunSettings } from './run-tape.js';
import type { OpenedTape } from './tape-source.js';

/** A game that changes for this many frames fewer than its tape did has frozen, or has ended early. */
const FROZEN_FRAMES = 60;

const isComparable = ({ compared, tapeCompares, replayCompares }: ReplayReport): boolean =>
  compared > 0 && tapeCompares === replayCompares;

/** Why new checksums would hide a fault. */
function refusalOf(report: ReplayReport): string | undefined {
  const { taped, now } = report.lastChange;
  if (report.hasNewNaN)
    return 'The game now has a NaN, or shows "undefined", and did not on the tape.';
  if (!isComparable(report) || taped - now < FROZEN_FRAMES) return undefined;
  return `The game now stands still from frame ${now}, and on the tape it goes on to frame ${taped}.`;
}

/** Whether the game runs the same without the player, though on the old tape it changed after the first press. */
async function ignoresInput(
  page: Page,
  renewed: Bytes,
  report: ReplayReport,
  settings: RunSettings,
): Promise<boolean> {
  const recording = inMemory(openPageTape(renewed).recording);
  const input = new Set(gesturesOf(recording.events).flat());
  const press = [...input].find(({ event }) => event.value > 0 || event.type === 'touchstart');
  if (!press || !isComparable(report)) return false;
  const framesBefore = recording.checksums!.filter(({ time }) => time < press.time).length;
  if (report.lastChange.taped <= framesBefore) return false;
  const idle = { ...recording, events: recording.events.filter((timed) => !input.has(timed)) };
  const run = await runTape(
    page,
    orThrow(encodeTape(idle as unknown as Recording<RawInput>)),
    settings,
  );
  return !('breakdown' in run) && !run.error && !run.difference;
}

/** The replay has recorded itself. That tape replaces the old one unless it would hide a fault, which is then the result. */
export async function renew(
  page: Page,
  tape: OpenedTape,
  report: ReplayReport,
  settings: RunSettings,
  allow: readonly string[],
): Promise<Bytes | string> {
  const refusal = refusalOf(report);
  if (refusal) return refusal;
  const renewed = fromHex((await askDriver(page, 'snapshot'))!.hex) as Bytes;
  if (await ignoresInput(page, renewed, report, settings))
    return "The game now runs the same without the tape's input.";
  const { status, lines } = judgeRun(await runTape(page, renewed, settings), allow);
  if (status !== 'passed') return ['Two replays of the same input differ.', ...lines].join('\n');
  return tape.replace(renewed) ?? renewed;
}
