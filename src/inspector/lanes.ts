import type { Reading } from '../core/events/events.js';

export interface Sample {
  readonly time: number;
  value: number;
  isCancelled: boolean;
}

export const MOST_LANES = 8;
/** Samples closer than this share of the span are one, so a lane's size has a bound. */
const RESOLUTION = 1 / 300;

/** The recent values of the names that moved last. */
export class Lanes {
  readonly byName = new Map<string, Sample[]>();

  constructor(private readonly span: number) {}

  add(time: number, name: string, { value, delta, cancelled }: Reading): void {
    const samples = this.byName.get(name) ?? this.open(name);
    const isFine = (sample: Sample | undefined): boolean =>
      !!sample && time - sample.time < this.span * RESOLUTION;
    const shown = delta ? 1 : value;
    // Two samples may share a moment, so that a tap within it still shows.
    if (isFine(samples.at(-2))) {
      const [first, second] = samples.splice(-2);
      const peak = Math.abs(second.value) > Math.abs(first.value) ? second.value : first.value;
      samples.push({ ...first, value: peak });
    }
    samples.push({ time, value: shown, isCancelled: !!cancelled });
    if (delta) this.add(time, name, { value: 0 });
    while (samples[1]?.time < time - this.span) samples.shift();
  }

  /** Makes room by dropping the lane that has been still the longest. */
  private open(name: string): Sample[] {
    const { byName } = this;
    if (byName.size >= MOST_LANES) {
      const [[stillest]] = [...byName].sort(([, a], [, b]) => a.at(-1)!.time - b.at(-1)!.time);
      byName.delete(stillest);
    }
    const samples: Sample[] = [];
    byName.set(name, samples);
    return samples;
  }
}
