import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { textOf } from '../core/support/decode.js';
import type { TextStorage } from '../settings/store.js';
import { replaceFile } from './safe-write.js';

/** A stand-in for `localStorage` that keeps each key as `KEY.json` in `folder`. */
export function fileStorage(folder: string): TextStorage {
  const pathOf = (key: string): string => join(folder, `${encodeURIComponent(key)}.json`);
  return {
    getItem: (key) => (existsSync(pathOf(key)) ? textOf(readFileSync(pathOf(key))) : null),
    setItem(key, text): void {
      mkdirSync(folder, { recursive: true });
      replaceFile(pathOf(key), (descriptor) => writeFileSync(descriptor, text));
    },
  };
}
