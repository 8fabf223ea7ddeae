import type { Checksum } from '../events/recording.js';
import { contentsReader } from './contents.js';
import { checkHashVersion } from './hash-version.js';
import { differingField, keptWith } from './kept-state.js';
import { matchOldHash, oldContentsReader } from './old-hash.js';
import { hashWorld } from './world-hash.js';

export type Comparison =
  /** A partial one is an old checksum that leaves out some of the world. */
  | { readonly agrees: true; readonly isPartial: boolean }
  /** The field that differs is known if the checksum has a kept state. */
  | { readonly agrees: false; readonly field: string | undefined };

/** Compares a world with a stored checksum, by the hash that made the checksum. */
export function compareWithChecksum(
  world: unknown,
  { hash, hashVersion, state }: Checksum,
): Comparison {
  checkHashVersion(hashVersion);
  const isOld = hashVersion === undefined;
  const match = isOld ? matchOldHash(world, hash) : hashWorld(world) === hash;
  if (match) return { agrees: true, isPartial: match === 'partial' };
  const reader = isOld ? oldContentsReader() : contentsReader();
  return { agrees: false, field: state && differingField(state, keptWith(reader, world)) };
}

/** Whether the checksum is of a state with nothing in it, as when a game keeps its world elsewhere. */
export const isOfNothing = (checksum: Checksum): boolean =>
  [{}, undefined, null].some(
    (empty) => compareWithChecksum(empty, { ...checksum, state: undefined }).agrees,
  );
