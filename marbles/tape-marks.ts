import type { RecordingHeader } from '../src/core/events/recording.js';

/** The note that says what a tape is a test of, so that no update can make it pass without that. */
const NOTE = 'marblepad.checks';

/** With `'goal'` the tape must reach the goal. With `'always'` it once broke the rule. */
export type Mark = 'goal' | 'always';

const marksOf = ({ notes }: RecordingHeader): string[] => notes?.[NOTE]?.split(' ') ?? [];

export const hasMark = (recording: RecordingHeader, mark: Mark): boolean =>
  marksOf(recording).includes(mark);

export function withMark<R extends RecordingHeader>(recording: R, mark: Mark): R {
  const marks = new Set([...marksOf(recording), mark]);
  return { ...recording, notes: { ...recording.notes, [NOTE]: [...marks].join(' ') } };
}
