import { differingFields } from '../../src/core/checksums/kept-state.js';
import type { Checksum } from '../../src/core/events/recording.js';

const MOST_FIELDS = 5;

export const isUnchanging = (checksums: readonly Checksum[]): boolean =>
  checksums.length > 1 && checksums.every(({ hash }) => hash === checksums[0].hash);

/** The first field that has become NaN, as far as kept states show. */
export function newNaN(old: readonly Checksum[], renewed: readonly Checksum[]): string | undefined {
  const before = new Map(old.map(({ tick, state }) => [tick, state]));
  for (const { tick, state } of renewed) {
    const was = before.get(tick);
    if (!was || !state?.includes('NaN')) continue;
    for (const field of differingFields(was, state))
      if (/ was -?\d[^ ]*, and is NaN$/.test(field)) return `at tick ${tick}, ${field}`;
  }
  return undefined;
}

/** What an update changes, in lines of text. `firstBad` is the first old checksum that no longer holds. */
export function changesBetween(
  old: readonly Checksum[],
  renewed: readonly Checksum[],
  firstBad: Checksum | undefined,
): string[] {
  const lastTick = renewed.at(-1)!.tick;
  if (!firstBad) {
    const added = renewed.length - old.length;
    return added > 0
      ? [`It has ${added} new checksum${added === 1 ? '' : 's'}, to tick ${lastTick}.`]
      : [];
  }
  const byTick = new Map(renewed.map((checksum) => [checksum.tick, checksum]));
  const changed = old.filter(({ tick, hash }) => byTick.get(tick)?.hash !== hash);
  const count = changed.filter(({ tick }) => tick >= firstBad.tick).length;
  const lines = [`${count} of ${old.length} checksums changed, from tick ${firstBad.tick} on.`];
  if (changed.some(({ tick }) => tick > lastTick)) lines.push(`It now ends at tick ${lastTick}.`);
  const last = changed.findLast(({ tick, state }) => state && byTick.get(tick)?.state);
  if (!last)
    return [...lines, 'The checksums that changed have no kept state, so no field can be named.'];
  const fields: string[] = [];
  for (const field of differingFields(last.state!, byTick.get(last.tick)!.state!))
    if (fields.push(`  ${field}`) > MOST_FIELDS) break;
  if (fields.length > MOST_FIELDS) fields[MOST_FIELDS] = '  and more';
  return fields.length > 0 ? [...lines, `At tick ${last.tick}:`, ...fields] : lines;
}
