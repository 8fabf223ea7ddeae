import { createHash } from 'node:crypto';
import { mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { textOf } from '../core/support/decode.js';
import type { TextStorage } from '../controls/settings/store.js';
import { replaceFile } from './safe-write.js';

/** The longest name that common file systems take, less ".json". */
const LONGEST_NAME = 250;

/** Escaping makes a letter up to 12 characters, so a game's name alone can pass the limit. */
function nameOf(key: string): string {
  const name = encodeURIComponent(key);
  if (name.length <= LONGEST_NAME) return name;
  return `${name.slice(0, 100)}-${createHash('sha256').update(key).digest('hex')}`;
}

/** A stand-in for `localStorage` that keeps each key as `KEY.json` in `folder`. */
export function fileStorage(folder: string): TextStorage {
  const pathOf = (key: string): string => join(folder, `${nameOf(key)}.json`);
  return {
    getItem(key): string | null {
      // A file that cannot be reached is an error. Taken for absent, it would give the defaults.
      const exists = statSync(pathOf(key), { throwIfNoEntry: false });
      return exists ? textOf(readFileSync(pathOf(key))) : null;
    },
    setItem(key, text): void {
      mkdirSync(folder, { recursive: true });
      replaceFile(pathOf(key), (descriptor) => writeFileSync(descriptor, text));
    },
  };
}
