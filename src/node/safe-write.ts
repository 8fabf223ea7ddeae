import {
  closeSync,
  existsSync,
  fchmodSync,
  fsyncSync,
  openSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
} from 'node:fs';

/**
 * Makes a file without ever leaving half of one: `fill` writes to a draft beside it, which is synced
 * and then renamed. It returns the descriptor, still open. A device or a pipe is written directly.
 */
export function openReplacing(path: string, fill: (descriptor: number) => void): number {
  const old = existsSync(path) ? statSync(path) : undefined;
  const isDevice = !!old && !old.isFile();
  // A link goes on pointing at the file.
  const target = old && !isDevice ? realpathSync(path) : path;
  const draft = `${target}.${process.pid}.tmp`;
  const descriptor = openSync(isDevice ? path : draft, 'w');
  try {
    fill(descriptor);
    if (isDevice) return descriptor;
    if (old) fchmodSync(descriptor, old.mode);
    fsyncSync(descriptor);
    renameSync(draft, target);
    return descriptor;
  } catch (error) {
    closeSync(descriptor);
    rmSync(draft, { force: true });
    throw error;
  }
}

export const replaceFile = (path: string, fill: (descriptor: number) => void): void =>
  closeSync(openReplacing(path, fill));
