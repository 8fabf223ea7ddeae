import type { ActionEvent } from '../../core/events/events.js';
import type { StreamedRecording } from '../../core/events/recording.js';
import { tickAt, timeOfTick } from '../../core/frames/tick-time.js';
import { FORCE_OPTION, FPS_OPTION, type CliCommand } from './command.js';
import { checkOutput, fpsOf, openFile, outputFormatOf, writeRecording } from './files.js';
import { printResult } from './progress.js';

/** Tapes and JSON Lines hold everything, so only Stem loses. */
function lossesToStem(recording: StreamedRecording<ActionEvent>, fps: number): string[] {
  const { events, duration, notes = {}, checksums = [] } = recording;
  const pressed = new Set<string>();
  let [idle, analog, cancelled, between, lastTime] = [0, 0, 0, 0, 0];
  for (const { time, event } of events) {
    const { action, phase } = event;
    if (phase !== (pressed.has(action) ? 'release' : 'press')) {
      idle++;
      continue;
    }
    if (!pressed.delete(action)) pressed.add(action);
    if (event.x !== undefined || event.value !== (phase === 'press' ? 1 : 0)) analog++;
    if (event.cancelled) cancelled++;
    if (timeOfTick(tickAt(time, fps), fps) !== time) between++;
    lastTime = time;
  }
  const counts: [number, string][] = [
    [idle, 'events that press or release nothing'],
    [analog, 'analog values and directions, which become 0 or 1'],
    [cancelled, 'cancellations, which become releases'],
    [between, 'times between ticks, which move to the tick before'],
    [duration - lastTime, 'ms after the last press or release'],
    [checksums.length, 'checksums'],
    [Object.keys(notes).length, 'notes'],
  ];
  return [
    ...counts.filter(([count]) => count > 0).map(([count, what]) => `${what}: ${count}`),
    ...(recording.incomplete ? ['the mark that the recording is incomplete'] : []),
    ...(fps !== 60 ? [`the tick rate: read the file with --fps ${fps}`] : []),
  ];
}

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
    const format = outputFormatOf(out, flags);
    checkOutput(out, path, flags, true);
    const { recording, format: given } = openFile(path, flags);
    // What follows the damage in an incomplete file might still be rescued.
    checkOutput(out, path, flags, !recording.incomplete && (format !== 'stem' || given === 'stem'));
    writeRecording(out, recording, flags);
    const losses =
      format === 'stem'
        ? lossesToStem(
            recording as StreamedRecording<ActionEvent>,
            fpsOf(flags) ?? recording.fps ?? 60,
          )
        : [];
    printResult(
      losses.length > 0
        ? ['Converted. Lost:', ...losses].join('\n  ')
        : recording.incomplete
          ? 'Converted.'
          : 'Converted. Nothing was lost.',
    );
    if (recording.incomplete)
      printResult(
        'The source is incomplete: it was saved mid-run, cut short or damaged, and this is its good part.',
      );
    return 0;
  },
};
