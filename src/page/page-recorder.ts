import { take } from 'rxjs';
import type { Bytes } from '../core/events/recording.js';
import { check, checkFields } from '../core/support/check.js';
import { contentsOf, type PageTapeContents } from './contents.js';
import { keepTapes, type KeptTapes } from './kept-tapes.js';
import { openPageTape } from './open-page-tape.js';
import { PageRun } from './page-run.js';
import { snapshotOf } from './snapshot.js';
import { takenPage, takeOver } from './take-over.js';

export interface PageRecorderOptions {
  /** The game's name, which keeps its tapes apart from those of other games on the origin. */
  readonly game: string;
  /** Gives the state that a replay compares at every frame. Default: what the page draws. */
  readonly checksumOf?: () => unknown;
  /** Called once, a task after the page's first uncaught error, with the tape up to there. */
  readonly onCrash?: (error: unknown, tape: Bytes) => void;
}

export interface PageRecorder {
  /** The run so far, as a whole tape. Recording goes on. */
  save(): Promise<Bytes>;
  /** The tape of the visit before, if that crashed, hung or was killed. */
  lastCrash(): Promise<Bytes | undefined>;
}

/** What typed text and storage a tape holds. Show it to the player before they send the tape. */
export const pageTapeContents = (tape: Uint8Array): PageTapeContents =>
  contentsOf(openPageTape(tape).recording);

async function lastCrashIn(kept: KeptTapes, page: PageRun): Promise<Bytes | undefined> {
  const [last] = await kept.list();
  const bytes = last && (await kept.read(last.id));
  if (!bytes || (last.isFinished && !pageTapeContents(bytes).hasCrashed)) return undefined;
  // The game will now ask the player something that a replay of this visit would not.
  page.uses('lastCrash');
  return bytes;
}

/**
 * Records the whole page, and keeps its last ten tapes in IndexedDB. Call it before any of the game's
 * code runs: in a module of its own, which is the game's first import. It sends nothing anywhere.
 */
export function startPageRecorder(options: PageRecorderOptions): PageRecorder {
  const { game, checksumOf, onCrash } = options ?? {};
  check(
    typeof game === 'string' && game !== '',
    'startPageRecorder: game',
    "the game's name",
    game,
  );
  checkFields('startPageRecorder: the options', options, ['game', 'checksumOf', 'onCrash']);
  for (const [name, given] of Object.entries({ checksumOf, onCrash }))
    check(
      given === undefined || typeof given === 'function',
      `startPageRecorder: ${name}`,
      'a function',
      given,
    );

  // Under a tool the page is already being recorded or replayed.
  let taken = takenPage();
  let kept: KeptTapes | undefined;
  if (!taken) {
    const run = new PageRun(checksumOf);
    run.isShipped = true;
    kept = keepTapes(run, game);
    const { loop, parsed } = (taken = takeOver(run));
    void parsed.then(() => loop.run());
  }
  const { page } = taken;
  // Scripts before this one drew random numbers only where a tool had taken over earlier.
  page.time.reseed();
  page.errors.pipe(take(1)).subscribe(({ error }) => {
    if (!page.replay)
      page.natives.post(() => {
        onCrash?.(error, snapshotOf(page));
      });
  });
  return {
    save: () => page.natives.nextTask().then(() => snapshotOf(page)),
    lastCrash: () => Promise.resolve(kept && lastCrashIn(kept, page)),
  };
}
