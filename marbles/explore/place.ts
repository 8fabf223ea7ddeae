import { hashWorld } from '../../src/core/checksums/world-hash.js';
import { synchronous } from '../callbacks.js';

export type Coordinate = string | number | boolean | bigint | null | undefined;
export type Place = readonly Coordinate[];

const MOST_COORDINATES = 1024;

const coordinateOf = (value: unknown): Coordinate =>
  typeof value === 'object' && value !== null ? `#${hashWorld(value)}` : (value as Coordinate);

const isRecord = (given: unknown): given is object =>
  (given as object | null)?.constructor === Object;

/** The names of a place's coordinates, if `place` returned an object. */
export const namesIn = (given: unknown): string[] => (isRecord(given) ? Object.keys(given) : []);

/** A copy of what `place` returned, as a flat list. */
export function toPlace(given: unknown): Place {
  if (synchronous('place', given) === undefined)
    throw new TypeError('place returned undefined. Return a list, such as [x >> 3, y >> 3].');
  const values: unknown[] = Array.isArray(given)
    ? given
    : isRecord(given)
      ? Object.values(given)
      : [given];
  if (values.length > MOST_COORDINATES)
    throw new RangeError(
      `place returned ${values.length} values, and may return ${MOST_COORDINATES}.`,
    );
  return values.map(coordinateOf);
}

/** Says without allocating that the world has not moved, as at most ticks. It may miss that. */
export function isSamePlace(given: unknown, place: Place): boolean {
  if (!Array.isArray(given)) return place.length === 1 && given === place[0];
  if (given.length !== place.length) return false;
  for (let at = 0; at < place.length; at++) if (!Object.is(given[at], place[at])) return false;
  return true;
}

export const keyOf = (level: number, place: Place): string => `${level}|${place.join('|')}`;
