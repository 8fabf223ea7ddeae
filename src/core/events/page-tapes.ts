import type { RecordingHeader } from './recording.js';

/** The note that marks the tape of a whole page. Its text is the version of that format. */
export const PAGE_NOTE = 'marblepad.page';

export const isPageTape = ({ notes }: Pick<RecordingHeader, 'notes'>): boolean =>
  notes?.[PAGE_NOTE] !== undefined;

/** Some of a page's events look like raw input, so a game would replay them and mean nothing. */
export function refusePageTape(recording: Pick<RecordingHeader, 'notes'>): void {
  if (!isPageTape(recording)) return;
  throw new TypeError(
    'This is the tape of a whole page. Give it to replayPage or shrinkPage, from marblepad/playwright.',
  );
}

/** The key in `globalThis` of a page's recorder. It is registered, since a game and a tool each have a copy of this code. */
export const PAGE_RECORDER = /* @__PURE__ */ Symbol.for('marblepad.page');

/** The database in which that recorder keeps its own tapes. */
export const PAGE_TAPE_DATABASE = 'marblepad-page-tapes';

/** Tells the page's recorder, if there is one, that the game now depends on something that is not on its tape. */
export function notePageUse(what: string): void {
  const recorder = Reflect.get(globalThis, PAGE_RECORDER) as
    { page: { uses(what: string): void } } | undefined;
  recorder?.page.uses(what);
}
