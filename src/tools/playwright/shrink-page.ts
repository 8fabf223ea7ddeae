import type { Page } from 'playwright-core';
import { faultText } from '../../../marbles/faults.js';
import { shrink, type ShrinkOptions } from '../../../marbles/shrink.js';
import type { Bytes } from '../../core/events/recording.js';
import { checkFields } from '../../core/support/check.js';
import { orThrow } from '../../core/support/result.js';
import { decodeTape } from '../../tape/tape-decode.js';
import { encodeTape } from '../../tape/tape-encode.js';
import { runSettingsOf, type ReplayPageOptions } from './replay-page.js';
import { runTape } from './run-tape.js';
import { openTapeSource, type PageTapeSource } from './tape-source.js';

export interface ShrinkPageOptions
  extends Pick<ReplayPageOptions, 'url' | 'timeout'>, Pick<ShrinkOptions, 'onProgress'> {
  /** The most replays. When they are spent, the best so far is the result. Default: 200. */
  readonly maxTries?: number;
}

/**
 * Cuts the tape of a page's crash or hang down to the input that brings the same fault about.
 * The result has no checksums: once the fault is mended, an update adds them.
 */
export async function shrinkPage(
  page: Page,
  tape: PageTapeSource,
  options: ShrinkPageOptions,
): Promise<Bytes> {
  const settings = runSettingsOf('shrinkPage', page, options);
  checkFields('shrinkPage: the options', options, ['url', 'timeout', 'maxTries', 'onProgress']);
  const { maxTries = 200, onProgress } = options;

  /** With the place, since two faults often share a message. A dev server changes a script's query. */
  async function faultOf(bytes: Uint8Array): Promise<string | undefined> {
    const run = await runTape(page, bytes, settings);
    if ('breakdown' in run) return run.isHang ? 'hang' : undefined;
    return (
      run.error &&
      `${faultText(run.error.message)} ${run.error.stack
        ?.match(/:\d+:\d+/g)
        ?.slice(0, 2)
        .join()}`
    );
  }

  const { bytes } = openTapeSource(tape);
  const fault = await faultOf(bytes);
  if (!fault)
    throw new Error(
      'shrinkPage: the tape does not crash or hang the page, so there is nothing to shrink.',
    );
  const small = await shrink(
    orThrow(decodeTape(bytes)),
    async (candidate) => (await faultOf(orThrow(encodeTape(candidate)))) === fault,
    { maxTries, onProgress },
  );
  return orThrow(encodeTape(small));
}
