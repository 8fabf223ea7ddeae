import type { Page, Request, WebSocket } from 'playwright-core';
import { messageOf, printable } from '../../core/support/result.js';
import { openPageTape } from '../../page/open-page-tape.js';
import type { ReplayReport } from '../../page/replay/report.js';
import { judge, type Judgement } from '../../page/replay/verdict.js';
import { toHex } from '../../tape/hex.js';
import { askDriver, attach, TIMED_OUT, within } from './attach.js';

export interface RunSettings {
  readonly url: string;
  readonly checksumOf?: () => unknown;
  readonly frame?: number;
  readonly timeout: number;
}

/** A replay that gave no report. */
export interface Breakdown {
  readonly breakdown: string;
  readonly isHang?: boolean;
  readonly frames: number;
}

export const judgeRun = (run: ReplayReport | Breakdown, allow: readonly string[]): Judgement =>
  'breakdown' in run ? { status: 'failed', lines: [run.breakdown] } : judge(run, allow);

/** Vite reloads a page when it first meets a dependency. */
const MOST_RELOADS = 2;

async function watchReplay(
  page: Page,
  { url, timeout }: RunSettings,
): Promise<ReplayReport | Breakdown> {
  // Only a session that was open before the hang can end it. Other browsers have no such call.
  const session = await page
    .context()
    .newCDPSession(page)
    .catch(() => undefined);
  let [frames, progress, movedAt] = [0, 0, Date.now()];
  let hasLeft = false;
  const onRequest = (request: Request): void => {
    hasLeft ||= request.isNavigationRequest() && request.frame() === page.mainFrame();
  };
  try {
    // Going to the same address with a fragment would not load it again.
    await page.goto('about:blank');
    const response = await page.goto(url, { waitUntil: 'commit', timeout });
    if (response && !response.ok())
      throw new Error(`replayPage: ${url} answers with the status ${response.status()}.`);
    page.on('request', onRequest);
    for (;;) {
      const status = await within(
        timeout,
        askDriver(page, 'status').catch((error: unknown) => ({ failure: messageOf(error) })),
      );
      if (status === TIMED_OUT) {
        await within(
          1000,
          Promise.resolve(session?.send('Runtime.terminateExecution')).catch(() => undefined),
        );
        return {
          breakdown: `The page hung some time after frame ${frames}: it did not answer for ${timeout} ms.`,
          isHang: true,
          frames,
        };
      }
      if (hasLeft)
        return {
          breakdown: `The page went to another address, or reloaded, after frame ${frames}.`,
          frames,
        };
      if (!status || 'failure' in status)
        return {
          breakdown: `The page was lost after frame ${frames}: ${printable(status?.failure ?? 'it is not HTML.')}`,
          frames,
        };
      if (status.report) return status.report;
      if (status.progress > progress) movedAt = Date.now();
      ({ frame: frames, progress } = status);
      // The page gives up on a load by itself, and names it. This is for a script that its HTML waits for.
      if (Date.now() - movedAt > 3 * timeout)
        return { breakdown: `The page did not finish loading in ${3 * timeout} ms.`, frames };
    }
  } finally {
    page.off('request', onRequest);
    await within(
      1000,
      Promise.resolve(session?.detach()).catch(() => undefined),
    );
  }
}

/** Loads the page and replays the tape in it. */
export async function runTape(
  page: Page,
  tape: Uint8Array,
  settings: RunSettings,
): Promise<ReplayReport | Breakdown> {
  const { width, height } = openPageTape(tape).startup;
  const { frame, timeout: patience, checksumOf } = settings;
  const size = page.viewportSize();
  if (width * height > 0 && (size?.width !== width || size.height !== height))
    await page.setViewportSize({ width, height });
  let isReloading = false;
  const onSocket = (socket: WebSocket): unknown =>
    socket.on(
      'framereceived',
      ({ payload }) => (isReloading ||= String(payload).startsWith('{"type":"full-reload"')),
    );
  const detach = await attach(
    'replayPage',
    page,
    { tapeHex: toHex(tape), frame, patience },
    checksumOf,
  );
  page.on('websocket', onSocket);
  try {
    for (let reloads = 0; ; reloads++) {
      isReloading = false;
      const result = await watchReplay(page, settings);
      if (!isReloading || reloads === MOST_RELOADS) return result;
    }
  } finally {
    page.off('websocket', onSocket);
    await detach();
  }
}
