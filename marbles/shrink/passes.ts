import { lengthOf } from '../../src/core/events/events.js';
import type { Fields } from '../../src/core/events/lane-name.js';
import { gesturesOf, isRest, withoutOrphans, type Timed } from './well-formed.js';

export interface Candidate {
  readonly events: readonly Timed[];
  readonly duration: number;
}

/** The smallest failing recording so far. `offer` keeps a candidate if it fails too. */
export interface Search {
  readonly best: Candidate;
  readonly isSpent: boolean;
  offer(candidate: Candidate): Promise<boolean>;
}

/** Finds the least number up to `known`, which fails, for which `offer` succeeds. */
export async function bisect(
  known: number,
  search: Search,
  offer: (value: number) => Promise<boolean>,
): Promise<void> {
  for (let low = -1, high = known; high - low > 1 && !search.isSpent;) {
    const middle = low < 0 ? 0 : Math.floor((low + high) / 2);
    if (await offer(middle)) high = middle;
    else low = middle;
  }
}

/** Whatever comes after the fault is the cheapest to lose. */
export async function cutEnd(search: Search): Promise<void> {
  const { events, duration } = search.best;
  await bisect(events.length, search, (count) =>
    search.offer({ events: events.slice(0, count), duration: events.at(count)?.time ?? duration }),
  );
}

/** Removes runs of units, from halves down to single ones. `tidy` drops what that leaves without meaning. */
export async function removeUnits(
  search: Search,
  units: Timed[][],
  tidy: (events: Timed[]) => Timed[] = withoutOrphans,
): Promise<void> {
  for (
    let size = units.length;
    size >= 1 && !search.isSpent;
    size = size > 1 ? Math.ceil(size / 2) : 0
  ) {
    for (let end = units.length; end > 0 && !search.isSpent; end -= size) {
      const start = Math.max(end - size, 0);
      const removed = new Set(units.slice(start, end).flat());
      const { events, duration } = search.best;
      const kept = tidy(events.filter((timed) => !removed.has(timed)));
      if (kept.length === events.length || (await search.offer({ events: kept, duration })))
        units.splice(start, end - start);
    }
  }
}

const isConnection = ([{ event }]: Timed[]): boolean => event.control === 'PadConnected';

export async function dropEvents(search: Search): Promise<void> {
  await removeUnits(
    search,
    gesturesOf(search.best.events).filter((gesture) => !isConnection(gesture)),
  );
  await removeUnits(search, gesturesOf(search.best.events).filter(isConnection));
  // A press and its release go together or not at all, but the values between them can go alone.
  const longer = gesturesOf(search.best.events).filter(
    (gesture) => gesture.filter(({ event }) => !isRest(event)).length > 1,
  );
  await removeUnits(
    search,
    longer
      .flat()
      .filter(({ event }) => !isRest(event) && event.phase !== 'press')
      .map((timed) => [timed]),
  );
}

const waitsOf = ({ events, duration }: Candidate): number[] =>
  [...events.map(({ time }) => time), duration].map(
    (time, index, times) => time - (times[index - 1] ?? 0),
  );

function withWaits({ events }: Candidate, waits: readonly number[]): Candidate {
  let time = 0;
  const moved = events.map(({ event }, index) => ({ time: (time += waits[index]), event }));
  return { events: moved, duration: time + waits[events.length] };
}

export async function shortenWaits(search: Search): Promise<void> {
  for (const most of [0, 20, 200, 2000]) {
    const waits = waitsOf(search.best);
    if (waits.every((wait) => wait <= most)) break;
    if (
      await search.offer(
        withWaits(
          search.best,
          waits.map((wait) => Math.min(wait, most)),
        ),
      )
    )
      break;
  }
  for (let index = search.best.events.length; index >= 0 && !search.isSpent; index--) {
    const start = search.best;
    const waits = waitsOf(start);
    await bisect(waits[index], search, (wait) =>
      search.offer(withWaits(start, waits.with(index, wait))),
    );
  }
}

/** Simplest first: full tilt, then one decimal. */
function simplerForms(event: Fields): Fields[] {
  const { value = 0, x, y = 0, phase, delta } = event;
  const isUnbounded = delta || Math.abs(value) > 1.5 || (x !== undefined && !value);
  const toTenths = (number: number): number => Math.round(number * 10) / 10 + 0;
  const toWhole = (number: number): number => Math.round(number) + 0;
  const roundings = isUnbounded ? [toWhole] : [x === undefined ? Math.sign : toWhole, toTenths];
  const forms = roundings.map((round) =>
    x === undefined
      ? { ...event, value: round(value) }
      : { ...event, value: value && lengthOf(round(x), round(y)), x: round(x), y: round(y) },
  );
  // An action's value must stay on the side of the usual press points that its phase tells of.
  const zoneOf = (level = 0): number =>
    (phase && !delta ? [0, 0.375, 0.5] : [0]).filter(
      (point) => Math.abs(level) >= point && level !== 0,
    ).length;
  const same = forms.findIndex(
    (form) => form.value === value && form.x === x && (form.y ?? 0) === y,
  );
  return forms
    .slice(0, same < 0 ? undefined : same)
    .filter((form) => zoneOf(form.value) === zoneOf(value));
}

export async function simplifyValues(search: Search): Promise<void> {
  for (let index = 0; index < search.best.events.length && !search.isSpent; index++) {
    const { events, duration } = search.best;
    for (const event of simplerForms(events[index].event)) {
      const simpler = withoutOrphans(events.with(index, { time: events[index].time, event }));
      if (await search.offer({ events: simpler, duration })) break;
    }
  }
}
