// The part of `marblepad/playwright` that runs in the page. It is bundled by itself.

import { BYTES_LOAD } from '../../page/apis/elements.js';
import { openPageTape } from '../../page/open-page-tape.js';
import { PageRun } from '../../page/page-run.js';
import type { ReplayReport } from '../../page/replay/report.js';
import { TapePlayer } from '../../page/replay/tape-player.js';
import { snapshotOf } from '../../page/snapshot.js';
import { takenPage, takeOver } from '../../page/take-over.js';
import { fromHex, toHex } from '../../tape/hex.js';
import { DRIVER, type Driver, type DriverSettings, type Piece } from './protocol.js';

const STATUS_EVERY_MS = 200;
const MOST_WAITS = 100;

async function textAt({ natives }: PageRun, url: string): Promise<string | undefined> {
  const response = await natives.fetch(url);
  // After a redirect, a script's own imports are relative to another address.
  return response.ok && !response.redirected
    ? new TextDecoder().decode(await natives.bodyOf(response))
    : undefined;
}

/** A rewritten script would fail its `integrity`. The browser may ask for one before it has parsed the tag. */
async function hasIntegrity(page: PageRun, url: string): Promise<boolean> {
  const html = document.readyState === 'loading' && (await textAt(page, location.href));
  const tags = (
    html ? new DOMParser().parseFromString(html, 'text/html') : document
  ).querySelectorAll('[integrity]');
  return [...tags].some(
    (tag) =>
      new URL(tag.getAttribute('src') ?? tag.getAttribute('href') ?? '', document.baseURI).href ===
      url,
  );
}

function record(binding: string, checksumOf?: () => unknown): PageRun {
  let hasPresses = false;
  let sent = 0;
  const page = new PageRun(checksumOf);
  const { gate, loop, parsed } = takeOver(page);
  gate.onEntry = ([{ type }]): void => {
    hasPresses ||= /down$|^(touchstart|input)$/.test(String(type));
  };
  page.tape.flushes.subscribe(() => {
    const send = Reflect.get(globalThis, binding) as ((piece: Piece) => Promise<void>) | undefined;
    const bytes = page.tape.flushedFrom(sent);
    sent += bytes.length;
    send?.({ run: page.startup.seed, hex: toHex(bytes), hasPresses }).catch(() => undefined);
  });
  void parsed.then(() => loop.run());
  return page;
}

export function start(settings: DriverSettings, checksumOf?: () => unknown): void {
  if (window !== top || location.href === 'about:blank' || takenPage()) return;
  let page: PageRun;
  let player: TapePlayer | undefined;
  let ended = new Promise<ReplayReport>(() => undefined);
  if ('binding' in settings) page = record(settings.binding, checksumOf);
  else {
    const tape = openPageTape(fromHex(settings.tapeHex)!);
    page = new PageRun(checksumOf, tape.startup);
    page.isSandboxed = true;
    player = new TapePlayer(takeOver(page), tape, {
      patience: settings.patience,
      maySend: () => true,
    });
    ended = player.play(settings.frame).then(() => {
      // What the last frame drew is otherwise checked only as the next begins.
      if (!player!.isOver) page.check();
      return player!.report();
    });
  }
  const driver: Driver = {
    async snapshot() {
      await takenPage()!.parsed;
      // The tape is to have the hash of every file that has arrived.
      const isHashing = (): boolean =>
        page.isLive &&
        [...takenPage()!.loads.pending.values()].some(({ name }) => name.startsWith(BYTES_LOAD));
      for (let waits = 0; waits < MOST_WAITS && isHashing(); waits++) await page.natives.sleep(20);
      await page.natives.nextTask();
      return { run: page.startup.seed, hex: toHex(snapshotOf(page)) };
    },
    async scriptMatching(url, pattern) {
      const text = await textAt(page, url);
      return text && new RegExp(pattern).test(text) && !(await hasIntegrity(page, url))
        ? text
        : undefined;
    },
    async status() {
      const report = await Promise.race([
        ended,
        page.natives.sleep(STATUS_EVERY_MS).then(() => undefined),
      ]);
      return { frame: page.frames, progress: player?.progress ?? 0, report };
    },
  };
  Reflect.set(globalThis, Symbol.for(DRIVER), driver);
}
