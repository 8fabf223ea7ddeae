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
