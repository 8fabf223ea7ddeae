import { isPressedAfter } from '../../../marbles/diagram/lane-events.js';
import { isPosition } from '../../core/controls/control-kind.js';
import type { AnyEvent } from '../../core/events/events.js';
import { laneNameOf, type Fields } from '../../core/events/lane-name.js';
import type { StreamedRecording } from '../../core/events/recording.js';

/** What one action or control did over a recording. */
export interface LaneSummary {
  readonly name: string;
  events: number;
  presses: number;
  heldMs: number;
  /** For each equal slice of the recording: 0 nothing, 1 something moved, 2 down. */
  readonly slices: Uint8Array;
}

/** Raw input has no phases, so it counts as down from half way, as `threshold()` has it. */
function isDownAfter(event: Fields, wasDown: boolean): boolean {
  if (event.phase) return isPressedAfter(event, wasDown);
  if (event.delta || isPosition(event.control ?? '')) return wasDown;
  return Math.abs(event.value ?? 0) >= (wasDown ? 0.375 : 0.5);
}

export function summarise(
  { events, duration }: StreamedRecording<AnyEvent>,
  sliceCount: number,
  onEvent?: (event: AnyEvent) => unknown,
): LaneSummary[] {
  const sliceOf = (time: number): number =>
    Math.min(Math.floor((time * sliceCount) / (duration || 1)), sliceCount - 1);
  const lanes = new Map<string, { summary: LaneSummary; downAt?: number }>();
  const hold = (summary: LaneSummary, from: number, to: number): void => {
    summary.heldMs += to - from;
    summary.slices.fill(2, sliceOf(from), sliceOf(Math.max(to - 1, from)) + 1);
  };
  for (const { time, event } of events) {
    onEvent?.(event);
    const name = laneNameOf(event);
    let lane = lanes.get(name);
    if (!lane)
      lanes.set(
        name,
        (lane = {
          summary: { name, events: 0, presses: 0, heldMs: 0, slices: new Uint8Array(sliceCount) },
        }),
      );
    const { summary, downAt } = lane;
    const isDown = isDownAfter(event, downAt !== undefined);
    summary.events++;
    if (isDown && downAt === undefined) summary.presses++;
    if (!isDown && downAt !== undefined) hold(summary, downAt, time);
    else summary.slices[sliceOf(time)] ||= 1;
    lane.downAt = isDown ? (downAt ?? time) : undefined;
  }
  for (const { summary, downAt } of lanes.values())
    if (downAt !== undefined) hold(summary, downAt, duration);
  return [...lanes.values()].map(({ summary }) => summary);
}

/** `1:02.500` */
export const clockTime = (ms: number): string =>
  `${Math.floor(ms / 60_000)}:${((ms % 60_000) / 1000).toFixed(3).padStart(6, '0')}`;

/** Checksums from before format version 3 do not say which hash made them. */
export const hashName = (version: number | undefined): string =>
  version === undefined ? 'the old hash' : `hash version ${version}`;

export const shortened = (text: string, most: number): string =>
  text.length > most ? `${[...text.slice(0, 2 * most)].slice(0, most - 1).join('')}…` : text;
