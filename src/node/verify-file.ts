import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { checkTape, type TapeCheck, type TapeReport } from '../../marbles/suite/check-tape.js';
import type { AnyEvent } from '../core/events/events.js';
import type { StreamedRecording } from '../core/events/recording.js';
import type { Simulation } from '../game/game.js';
import { openFile, writeRecording } from './cli/files.js';

export const pathOf = (file: string | URL): string =>
  typeof file === 'string' ? file : fileURLToPath(file);

const refused = (reason: string): TapeReport<never> => ({
  status: 'failed',
  lines: [`It is not updated. ${reason}`],
});

/** `checkTape` for a file, which an update replaces whole or not at all. It throws if the file is no recording. */
export function verifyFile<Event, Frame, World>(
  path: string,
  game: Simulation<Event, Frame, World>,
  options: TapeCheck<World>,
): TapeReport<Event> {
  const { bytes, format, recording, skipped } = openFile(path, {});
  if (format === 'stem')
    throw new Error(`${path}: a Stem file cannot hold checksums. Convert it to a tape.`);
  const report = checkTape(recording as StreamedRecording<Event>, game, {
    ...options,
    isFile: true,
  });
  if (skipped.length > 0) {
    const loss = `An update would lose ${skipped.join(', ')}. To go without, use marblepad convert.`;
    if (report.status === 'updated') return refused(loss);
    if (report.status === 'outdated')
      return { ...report, status: 'failed', lines: [...report.lines, loss] };
  }
  if (report.status !== 'updated') return report;
  if (!readFileSync(path).equals(bytes)) return refused('The file changed while it was replayed.');
  writeRecording(path, report.recording as StreamedRecording<AnyEvent>, { to: format });
  return report;
}
