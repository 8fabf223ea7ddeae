// What `pageTapes()` puts into a page, before the page's own scripts. It is bundled by itself.

import type { Bytes } from '../../core/events/recording.js';
import { messageOf } from '../../core/support/result.js';
import { hasSideEffects } from '../../page/apis/uncovered.js';
import { contentsOf } from '../../page/contents.js';
import { keepTapes } from '../../page/kept-tapes.js';
import { openPageTape, type PageTape } from '../../page/open-page-tape.js';
import { PageRun } from '../../page/page-run.js';
import { notAllowed } from '../../page/replay/verdict.js';
import { takenPage, takeOver } from '../../page/take-over.js';
import { DevServer } from './dev-server.js';
import { NextLoad } from './next-load.js';
import type { Notice } from './return-notice.js';
import { Session } from './session.js';
import { ENDPOINT, type OverlaySettings } from './settings.js';
import { TapeDesk } from './tape-desk.js';
import { OverlayView } from './view.js';
import { onViteReload } from './vite-reloads.js';

function harmlessTape(bytes: Bytes, allow: readonly string[]): PageTape {
  const tape = openPageTape(bytes);
  const risks = notAllowed(contentsOf(tape.recording).uncovered, allow).filter(hasSideEffects);
  if (risks.length === 0) return tape;
  throw new Error(
    `The run used ${risks.join(' and ')}, through which a replay could change real data. If that is harmless, list it in "allow" of pageTapes.`,
  );
}

export function start(
  { endpoint, game, allow }: OverlaySettings,
  checksumOf?: () => unknown,
): void {
  // Playwright is recording or replaying this page.
  if (takenPage()) return;
  const server = new DevServer(endpoint, document.currentScript!.dataset.token!);
  const nextLoad = new NextLoad();
  const { plan } = nextLoad;
  let bytes: Bytes | undefined;
  let tape: PageTape | undefined;
  let notice: Notice | undefined;
  try {
    bytes = plan && (server.read(plan) as Bytes);
    tape = bytes && harmlessTape(bytes, allow);
  } catch (error) {
    notice = { text: `The page has started afresh. ${messageOf(error)}`, isWarning: true };
  }

  const page = new PageRun(checksumOf, tape?.startup);
  page.isSandboxed = !!tape && plan!.isSandboxed;
  const kept = keepTapes(page, game);
  const session = new Session(takeOver(page), allow);
  const desk = new TapeDesk(session, server, nextLoad, kept, bytes);
  new OverlayView(session, desk);
  session.tell(notice);
  onViteReload(page.natives, endpoint.slice(0, -ENDPOINT.length), () => void desk.comeBack());
  void (tape ? session.startReplay(tape, plan!) : session.startLive());
}
