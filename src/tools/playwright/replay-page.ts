import type { Page } from 'playwright-core';
import type { Bytes } from '../../core/events/recording.js';
import { check, checkCount, checkDuration, checkFields } from '../../core/support/check.js';
import { printable } from '../../core/support/result.js';
import { checkAllowed, notAllowed } from '../../page/replay/verdict.js';
import { checkPage } from './attach.js';
import { DEFAULT_TIMEOUT_MS, type RecordPageOptions } from './record-page.js';
import { renew } from './renew.js';
import { judgeRun, runTape, type RunSettings } from './run-tape.js';
import { openTapeSource, type PageTapeSource } from './tape-source.js';

export interface ReplayPageOptions extends RecordPageOptions {
  /** The game's address. It may be on another port or host than when it was recorded. */
  readonly url: string;
  /** Stops after this many frames, as for a screenshot. The verdict is then of those. */
  readonly frame?: number;
  /** Renews the checksums if they differ and the game is sound. Given Playwright's `testInfo`, it does so under `-u`. */
  readonly update?: boolean | { readonly config: { readonly updateSnapshots: string } };
  /** What the verdict may leave uncovered, such as `'WebSocket'`, since the game does not depend on it. */
  readonly allow?: readonly string[];
}

export interface PageVerdict {
  readonly ok: boolean;
  readonly message: string;
  /** How many frames ran. */
  readonly frames: number;
  /** The first frame that differs. */
  readonly differsAt?: number;
  /** What the page threw first, as `TypeError: x is undefined`. */
  readonly error?: string;
  /** What the page used that a tape does not cover, and `allow` does not list. */
  readonly uncovered: readonly string[];
  /** After an update, the renewed tape. A file has been replaced with it. */
  readonly updated?: Bytes;
}

export function runSettingsOf(place: string, page: Page, options: ReplayPageOptions): RunSettings {
  checkPage(place, page);
  const { url, checksumOf, frame, timeout = DEFAULT_TIMEOUT_MS } = options ?? {};
  check(typeof url === 'string' && url !== '', `${place}: url`, "the game's address", url);
  checkDuration(`${place}: timeout`, timeout);
  if (frame !== undefined) checkCount(`${place}: frame`, frame);
  return { url, checksumOf, frame, timeout };
}

/**
 * Loads the page and replays a tape in it at full speed, in a window of the tape's size. The page then
 * stands at the tape's end, or at its first error.
 *
 * ```ts
 * const { ok, message } = await replayPage(page, 'tapes/boss.tape', { url: 'http://localhost:5173' });
 * expect(ok, message).toBe(true);
 * ```
 */
export async function replayPage(
  page: Page,
  tape: PageTapeSource,
  options: ReplayPageOptions,
): Promise<PageVerdict> {
  const settings = runSettingsOf('replayPage', page, options);
  checkFields('replayPage: the options', options, [
    'url',
    'checksumOf',
    'timeout',
    'frame',
    'update',
    'allow',
  ]);
  const { update = false, allow = [], frame } = options;
  checkAllowed('replayPage: allow', allow);
  const mode = typeof update === 'boolean' ? update && 'all' : update?.config?.updateSnapshots;
  check(
    mode !== undefined,
    'replayPage: update',
    "a boolean or Playwright's testInfo",
    typeof update === 'string' ? 'text' : update,
  );
  // A replay of a part cannot renew the whole.
  const isUpdating = (mode === 'all' || mode === 'changed') && frame === undefined;

  const opened = openTapeSource(tape);
  const run = await runTape(page, opened.bytes, settings);
  const { status, lines } = judgeRun(run, allow);
  const report = 'breakdown' in run ? undefined : run;
  if (report && frame !== undefined)
    check(
      frame <= report.tapedFrames,
      'replayPage: frame',
      `at most the tape's ${report.tapedFrames}`,
      frame,
    );
  const verdict = (ok: boolean, text: readonly string[], updated?: Bytes): PageVerdict => ({
    ok,
    message: (opened.path ? `${printable(opened.path)}: ` : '') + text.join('\n'),
    frames: run.frames,
    differsAt: report?.difference?.frame,
    error: report?.error?.message,
    uncovered: report ? notAllowed(report.uncovered, allow) : [],
    updated,
  });
  if (status !== 'outdated') return verdict(status === 'passed', lines);
  const advice = `If the game is right, renew the checksums with ${typeof update === 'object' ? '-u' : 'update: true'}.`;
  if (!isUpdating) return verdict(false, [...lines, advice]);
  const renewed = await renew(page, opened, report!, settings, allow);
  if (typeof renewed === 'string')
    return verdict(false, [`It is not updated. ${renewed}`, ...lines]);
  const updated = verdict(true, ['It is updated.', ...lines], renewed);
  if (opened.path) console.log(updated.message);
  return updated;
}
