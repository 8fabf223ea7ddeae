import { sourceFor, type TimeAndChance } from '../scope.js';
import { replaceReading, getter, Slot, type Callable, type Swap } from './slot.js';

// Each way to ask the time, other than through `Date`.

export const performanceSwaps = (performance: object): Swap[] => [
  replaceReading(performance, 'performance.', 'now', (run) => run.time),
  ...getter(
    performance,
    'timeOrigin',
    (real) => sourceFor('performance.timeOrigin')?.settings.epoch ?? real,
  ),
];

export const timelineSwaps = (timeline: object): Swap[] =>
  getter(
    timeline,
    'currentTime',
    (real) => sourceFor('document.timeline.currentTime')?.time ?? real,
  );

const nanosecondsOf = (run: TimeAndChance): number => Math.round(run.time * 1e6);

export const processSwaps = (process: object): Swap[] => [
  replaceReading(process, 'process.', 'uptime', (run) => run.time / 1000),
  new Slot(process, 'hrtime', (slot) => {
    function hrtime(since?: readonly number[]): unknown {
      const run = sourceFor('process.hrtime');
      if (!run) return slot.real(since);
      const elapsed = nanosecondsOf(run) - (since ? since[0] * 1e9 + since[1] : 0);
      const seconds = Math.floor(elapsed / 1e9);
      return [seconds, elapsed - seconds * 1e9];
    }
    hrtime.bigint = (): unknown => {
      const run = sourceFor('process.hrtime.bigint');
      return run ? BigInt(nanosecondsOf(run)) : (slot.real as typeof hrtime).bigint();
    };
    return hrtime;
  }),
];

export interface TemporalApi {
  readonly Now: object;
  readonly Instant: {
    fromEpochMilliseconds(ms: number): {
      toZonedDateTimeISO(zone: unknown): Record<string, Callable>;
    };
  };
}

export function temporalSwaps({ Now, Instant }: TemporalApi): Swap[] {
  const instantOf = (run: TimeAndChance): ReturnType<typeof Instant.fromEpochMilliseconds> =>
    Instant.fromEpochMilliseconds(Math.floor(run.date));
  const zoned = (run: TimeAndChance, [zone = 'UTC']: unknown[]): Record<string, Callable> =>
    instantOf(run).toZonedDateTimeISO(zone);
  return [
    replaceReading(Now, 'Temporal.Now.', 'instant', instantOf),
    replaceReading(Now, 'Temporal.Now.', 'timeZoneId', () => 'UTC'),
    replaceReading(Now, 'Temporal.Now.', 'zonedDateTimeISO', zoned),
    ...['DateTime', 'Date', 'Time'].map((kind) =>
      replaceReading(Now, 'Temporal.Now.', `plain${kind}ISO`, (run, args) =>
        zoned(run, args)[`toPlain${kind}`](),
      ),
    ),
  ];
}
