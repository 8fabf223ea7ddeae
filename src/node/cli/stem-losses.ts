import type { ActionEvent, AnyEvent } from '../../core/events/events.js';
import type { StreamedRecording } from '../../core/events/recording.js';
import { tickAt, timeOfTick } from '../../core/frames/tick-time.js';
import { quote } from '../../core/support/result.js';

/** The fields that Stem stores, or whose loss has a line of its own. */
const COUNTED_FIELDS = new Set(['action', 'phase', 'value', 'x', 'y', 'cancelled']);

/** What a recording loses as a Stem file, in words. Tapes and JSON Lines hold everything. */
export function lossesToStem(recording: StreamedRecording<AnyEvent>, givenFps?: number): string[] {
  const fps = givenFps ?? recording.fps ?? 60;
  const { events, duration, notes = {}, checksums = [] } = recording;
  const pressed = new Set<string>();
  const otherFields = new Map<string, number>();
  let [idle, analog, cancelled, between, lastTime] = [0, 0, 0, 0, 0];
  for (const { time, event } of events) {
    const { action, phase } = event as ActionEvent;
    for (const name in event)
      if (!COUNTED_FIELDS.has(name)) otherFields.set(name, (otherFields.get(name) ?? 0) + 1);
    if (phase !== (pressed.has(action) ? 'release' : 'press')) {
      idle++;
      continue;
    }
    if (!pressed.delete(action)) pressed.add(action);
    if ((event.x ?? event.y) !== undefined || event.value !== (phase === 'press' ? 1 : 0)) analog++;
    if (event.cancelled) cancelled++;
    if (timeOfTick(tickAt(time, fps), fps) !== time) between++;
    lastTime = time;
  }
  const counts: [number, string][] = [
    [idle, 'events that press or release nothing'],
    [analog, 'analog values and directions, which become 0 or 1'],
    [cancelled, 'cancellations, which become releases'],
    ...[...otherFields].map(([name, count]): [number, string] => [
      count,
      `the field ${quote(name)} of events`,
    ]),
    [between, 'times between ticks, which move to the tick before'],
    [duration - lastTime, 'ms after the last press or release'],
    [checksums.length, 'checksums'],
    [Object.keys(notes).length, 'notes'],
  ];
  return [
    ...counts.filter(([count]) => count > 0).map(([count, what]) => `${what}: ${count}`),
    ...(recording.incomplete ? ['the mark that the recording is incomplete'] : []),
    ...(recording.rules ? [`the mark that it was played under rules ${recording.rules}`] : []),
    ...((recording.fps ?? fps) !== fps ? [`its own tick rate, ${recording.fps}`] : []),
    ...(fps !== 60 ? [`the tick rate: read the file with --fps ${fps}`] : []),
  ];
}
