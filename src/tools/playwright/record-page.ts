import { randomUUID } from 'node:crypto';
import type { Page } from 'playwright-core';
import type { Bytes } from '../../core/events/recording.js';
import { checkDuration, checkFields } from '../../core/support/check.js';
import { fromHex } from '../../tape/hex.js';
import { askDriver, attach, checkPage, TIMED_OUT, within } from './attach.js';
import type { Piece } from './protocol.js';

export interface RecordPageOptions {
  /** Runs in the page at every frame, and gives the state to compare. Default: what the page draws is compared. */
  readonly checksumOf?: () => unknown;
  /** How long the page may stay silent before it counts as hung, in ms. Default: 15,000. */
  readonly timeout?: number;
}

export interface PageRecording {
  /** Gives the tape. If the page has hung, crashed or closed, it is the part that had come out of it. */
  stop(): Promise<Bytes>;
}

export const DEFAULT_TIMEOUT_MS = 15_000;

/**
 * Records the whole page, from its next `goto`.
 *
 * ```ts
 * const recorder = await recordPage(page);
 * await page.goto(url);
 * await page.keyboard.press('Space');
 * writeFileSync('jump.tape', await recorder.stop());
 * ```
 */
export async function recordPage(
  page: Page,
  options: RecordPageOptions = {},
): Promise<PageRecording> {
  const { checksumOf, timeout = DEFAULT_TIMEOUT_MS } = options;
  checkPage('recordPage', page);
  checkFields('recordPage: the options', options, ['checksumOf', 'timeout']);
  checkDuration('recordPage: timeout', timeout);
  const runs = new Map<string, Piece>();
  const binding = `marblepadTape${randomUUID().replaceAll('-', '')}`;
  const exposed = await page.exposeBinding(binding, (_, piece: Piece) => {
    runs.set(piece.run, { ...piece, hex: (runs.get(piece.run)?.hex ?? '') + piece.hex });
  });
  const detach = await attach('recordPage', page, { binding }, checksumOf);

  async function stop(): Promise<Bytes> {
    const asked = askDriver(page, 'snapshot').catch((error: unknown) => {
      if (page.isClosed() || /crash/i.test(String(error))) return undefined;
      throw error;
    });
    const whole = await within(timeout, asked).finally(detach);
    await within(
      1000,
      exposed.dispose().catch(() => undefined),
    );
    const last = whole === TIMED_OUT || !whole ? [...runs.values()].at(-1) : whole;
    if (!last) throw new Error('recordPage: no page was loaded. Call recordPage before page.goto.');
    if ([...runs.values()].some(({ run, hasPresses }) => hasPresses && run !== last.run))
      throw new Error(
        'recordPage: the page was loaded again in mid-play, and a tape holds one load of a page. Stop before it leaves, and record the rest as another tape.',
      );
    return fromHex(last.hex) as Bytes;
  }
  let stopped: Promise<Bytes> | undefined;
  return { stop: () => (stopped ??= stop()) };
}
