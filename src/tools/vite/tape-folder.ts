import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { quote } from '../../core/support/result.js';

const NAME = /^[\p{L}\p{N}][\p{L}\p{N}_ -]{0,79}$/u;

/** The one place where the dev server writes. It never replaces a file, and follows no link to one. */
export class TapeFolder {
  constructor(private readonly path: string) {}

  /** Newest first. */
  names(): string[] {
    if (!existsSync(this.path)) return [];
    const savedAt = (name: string): number => statSync(join(this.path, name)).mtimeMs;
    return readdirSync(this.path, { withFileTypes: true })
      .filter((entry) => entry.isFile() && entry.name.endsWith('.tape'))
      .map(({ name }) => name)
      .sort((a, b) => savedAt(b) - savedAt(a));
  }

  read(name: string): Uint8Array {
    if (!this.names().includes(name)) throw new Error(`There is no tape ${quote(name)}.`);
    return readFileSync(join(this.path, name));
  }

  /** Writes both files or neither, and returns their paths. */
  save(name: string, tape: Uint8Array, test: string): string[] {
    if (!NAME.test(name))
      throw new Error(
        `${quote(name)} cannot name a tape. Use up to 80 letters, digits, spaces, "-" and "_".`,
      );
    mkdirSync(this.path, { recursive: true });
    const written: string[] = [];
    try {
      for (const [ending, content] of [
        ['.tape', tape],
        ['.spec.ts', test],
      ] as const) {
        const path = join(this.path, name + ending);
        writeFileSync(path, content, { flag: 'wx' });
        written.push(path);
      }
      return written;
    } catch (error) {
      for (const path of written) rmSync(path);
      const isTaken = (error as NodeJS.ErrnoException).code === 'EEXIST';
      throw isTaken ? new Error(`The name ${quote(name)} is taken. Choose another.`) : error;
    }
  }
}
