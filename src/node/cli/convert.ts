import type { ActionEvent } from '../../core/events/events.js';
import type { Recording } from '../../core/events/recording.js';
import { tickAt, timeOfTick } from '../../core/frames/tick-time.js';
import { FORCE_OPTION, FPS_OPTION, type CliCommand } from './command.js';
import { fpsOf, outputFormatOf, readRecording, writeRecording } from './files.js';

/** Tapes and JSON Lines hold everything, so only Stem loses. */
function lossesToStem(recording: Recording<ActionEvent>, fps: number): string[] {
  const { events, duration, notes = {}, checksums = [] } = recording;
  const edges = events.filter(({ event }) => event.phase === 'press' || event.phase === 'release');
  const pressed = new Set<string>();
  const kept = edges.filter(({ event: { action, phase } }) =>
    phase === 'press' ? pressed.size < pressed.add(action).size : pressed.delete(action),
  );
  const onTick = (time: number): number => timeOfTick(tickAt(time, fps), fps);
  const counts: [number, string][] = [
    [events.length - kept.length, 'events that press or release nothing'],
    [
      kept.filter(
        ({ event }) => event.x !== undefined || event.value !== (event.phase === 'press' ? 1 : 0),
      ).length,
      'analog values and directions, which become 0 or 1',
    ],
    [kept.filter(({ event }) => event.cancelled).length, 'cancellations, which become releases'],
    [
      kept.filter(({ time }) => onTick(time) !== time).length,
      'times between ticks, which move to the tick before',
    ],
    [duration - (kept.at(-1)?.time ?? 0), 'ms after the last press or release'],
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
    const { recording } = readRecording(path, flags);
    writeRecording(out, recording, flags);
    const losses =
      format === 'stem'
        ? lossesToStem(recording as Recording<ActionEvent>, fpsOf(flags) ?? recording.fps ?? 60)
        : [];
    console.log(
      losses.length > 0
        ? ['Converted. Lost:', ...losses].join('\n  ')
        : recording.incomplete
          ? 'Converted.'
          : 'Converted. Nothing was lost.',
    );
    if (recording.incomplete)
      console.log(
        'The source is incomplete: it was saved mid-run, cut short or damaged, and this is its good part.',
      );
    return 0;
  },
};
