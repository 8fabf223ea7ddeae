import { DataError, quote } from '../support/result.js';

/** What a checksum made by `hashWorld` says. Any change to that hash needs a new number. */
export const HASH_VERSION = 2;

/** Refuses a checksum whose hash this release does not have. Old ones have no version. */
export function checkHashVersion(version: number | undefined): void {
  if (version === undefined || version === HASH_VERSION) return;
  if (version > HASH_VERSION) {
    const message = `A checksum has hashVersion ${version}, newer than ${HASH_VERSION}. Update marblepad to open it.`;
    throw new DataError('too-new', message);
  }
  const message = `A checksum's hashVersion must be ${HASH_VERSION} or absent, but is ${quote(version)}.`;
  throw new DataError('invalid', message);
}
