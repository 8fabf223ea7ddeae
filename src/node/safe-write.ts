import { randomUUID } from 'node:crypto';
import {
  closeSync,
  fchmodSync,
  fsyncSync,
  lstatSync,
  openSync,
  readlinkSync,
  renameSync,
  rmSync,
  statSync,
} from 'node:fs';
import { dirname, isAbsolute, sep } from 'node:path';

/** `join` would shorten "link/..", which the system resolves through the link. */
const beside = (path: string, name: string): string => `${dirname(path)}${sep}${name}`;

/** Follows links to their end, where, unlike for `realpath`, there need not be a file yet. */
function targetOf(path: string): string {
  if (!lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink()) return path;
  const link = readlinkSync(path);
  return targetOf(isAbsolute(link) ? link : beside(path, link));
}

/**
 * Makes a file without ever leaving half of one: `fill` writes to a draft beside it, which is synced
 * and then renamed. It returns the descriptor, still open. A link goes on pointing at the file, and
 * a device or a pipe is written directly.
 */
export function openReplacing(path: string, fill: (descriptor: number) => void): number {
  // This throws for a circle of links.
  const old = statSync(path, { throwIfNoEntry: false });
  const target = old && !old.isFile() ? undefined : targetOf(path);
  // The file's own name may be as long as names can be, so the draft's does not include it.
  const draft = target && beside(target, `.marblepad-${randomUUID()}.tmp`);
  const descriptor = draft ? openSync(draft, 'wx') : openSync(path, 'w');
  try {
    if (draft && old) fchmodSync(descriptor, old.mode);
    fill(descriptor);
    if (!draft) return descriptor;
    fsyncSync(descriptor);
    renameSync(draft, target);
    return descriptor;
  } catch (error) {
    closeSync(descriptor);
    if (draft) rmSync(draft, { force: true });
    throw error;
  }
}

export const replaceFile = (path: string, fill: (descriptor: number) => void): void =>
  closeSync(openReplacing(path, fill));
