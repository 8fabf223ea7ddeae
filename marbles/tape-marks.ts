import type { RecordingHeader } from '../src/core/events/recording.js';

/** The note that says what a tape is a test of, so that no update can make it pass without that. */
const NOTE = 'marblepad.checks';

/** With `'goal'` the tape must reach the goal. With `'always'` it once broke the rule. A `state:` is one that the world decides. */
export type Mark = 'goal' | 'always' | `state:${string}`;

export const stateMark = (state: string): Mark => `state:${state.replaceAll(' ', '%20')}`;

const marksOf = ({ notes }: RecordingHeader): string[] => notes?.[NOTE]?.split(' ') ?? [];

export const hasMark = (recording: RecordingHeader, mark: Mark): boolean =>
  marksOf(recording).includes(mark);

export const hasStateMark = (recording: RecordingHeader): boolean =>
  marksOf(recording).some((mark) => mark.startsWith('state:'));

export function withMarks<R extends RecordingHeader>(recording: R, ...added: Mark[]): R {
  if (added.length === 0) return recording;
  const marks = new Set([...marksOf(recording), ...added]);
  return { ...recording, notes: { ...recording.notes, [NOTE]: [...marks].join(' ') } };
}
