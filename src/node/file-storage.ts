import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { TextStorage } from '../settings/store.js';

/** A stand-in for `localStorage` that keeps each key as `KEY.json` in `folder`. */
export function fileStorage(folder: string): TextStorage {
  const pathOf = (key: string): string => join(folder, `${encodeURIComponent(key)}.json`);
  return {
    getItem: (key) => (existsSync(pathOf(key)) ? readFileSync(pathOf(key), 'utf8') : null),
    setItem(key, text): void {
      // Renaming is atomic, so a crash or a full disk leaves the old file whole.
      const draft = `${pathOf(key)}.${process.pid}.tmp`;
      mkdirSync(folder, { recursive: true });
      writeFileSync(draft, text);
      renameSync(draft, pathOf(key));
    },
  };
}
