import type { StreamedRecording } from '../../core/events/recording.js';
import { keyOf } from '../loads.js';
import { isPolled, isTrigger, type PageEvent } from '../page-events.js';
import type { PolledValues } from '../polled-values.js';

/** What a replay needs to know of the whole tape before it starts. */
export interface Outline {
  frames: number;
  /** It ends with a checksum, so nothing on it goes unchecked. */
  isChecked: boolean;
  hasNaN: boolean;
  /** The keys of the loads that the page began. */
  readonly requests: Set<string>;
  readonly paintedFrames: Set<number>;
  readonly uncovered: string[];
}

/** It also tells `values` the first of each that was taped. */
export function outlineOf({ events }: StreamedRecording<PageEvent>, values: PolledValues): Outline {
  const outline: Outline = {
    frames: 0,
    isChecked: false,
    hasNaN: false,
    requests: new Set(),
    paintedFrames: new Set(),
    uncovered: [],
  };
  for (const { event } of events) {
    if (isTrigger(event)) outline.isChecked = event.control === 'Check';
    if (event.device !== 'page') continue;
    if (isPolled(event)) values.foresee(event);
    else if (event.control === 'Frame') outline.frames++;
    else if (event.control === 'Request') outline.requests.add(keyOf(event));
    else if (event.control === 'Paint') outline.paintedFrames.add(Number(event.frame));
    else if (event.control === 'Uses') outline.uncovered.push(String(event.what));
    else if (event.control === 'NaN') outline.hasNaN = true;
  }
  return outline;
}
