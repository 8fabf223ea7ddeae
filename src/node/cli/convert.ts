import { FORCE_OPTION, FPS_OPTION, type CliCommand } from './command.js';
import {
  checkOutput,
  fpsOf,
  isStandardOutput,
  openFile,
  outputFormatOf,
  writeRecording,
} from './files.js';
import { lossesToStem } from './stem-losses.js';

export const convert: CliCommand = {
  operands: ['FILE', 'OUT'],
  summary: 'Convert between .tape, .jsonl and .stem, and say what is lost',
  options: {
    to: {
      type: 'string',
      value: 'FORMAT',
      help: 'tape, jsonl or stem (default: by the name of OUT)',
    },
    fps: FPS_OPTION,
    force: FORCE_OPTION,
  },
  run([path, out], flags): number {
    const format = outputFormatOf(out, flags, ', or give --to with one of those');
    checkOutput(out, flags);
    const { recording, format: given, skipped } = openFile(path, flags);
    const losses = [
      ...skipped,
      ...(format === 'stem' ? lossesToStem(recording, fpsOf(flags)) : []),
    ];
    // A file may be converted onto itself only if it stays what it was.
    const staysStem = format === 'stem' && given === 'stem';
    if (skipped.length > 0 || recording.incomplete || (format === 'stem' && !staysStem))
      checkOutput(out, flags, path);
    // The report must not end up in the file.
    const report = isStandardOutput(out) ? console.error : console.log;
    writeRecording(out, recording, flags);
    if (losses.length > 0) report(['Converted. Lost:', ...losses].join('\n  '));
    else report(recording.incomplete ? 'Converted.' : 'Converted. Nothing was lost.');
    if (recording.incomplete)
      report(
        'The source is incomplete: it was saved mid-run, cut short or damaged, and this is its good part.',
      );
    if (given === 'stem' && !staysStem && !flags.fps)
      report('A Stem file has no tick rate, so 60 was assumed. Give --fps for another.');
    return 0;
  },
};
