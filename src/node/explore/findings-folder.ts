import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import type { RawInput } from '../../core/events/events.js';
import type { Recording } from '../../core/events/recording.js';
import { orThrow } from '../../core/support/result.js';
import { encodeTape } from '../../tape/tape-encode.js';
import { atPath, writeFile } from '../cli/files.js';
import { MAP_MARK } from './draw-map.js';
import type { Found } from './protocol.js';

/** Hidden, so that `verify` passes over it. */
export const frontierIn = (folder: string): string => join(folder, '.frontier');

export interface Saved extends Found {
  readonly path: string;
}

/** Longer ways lose, and the lane decides a tie, so that the order of arrival does not. */
const isBetter = (a: Saved & { lane: number }, b: Saved & { lane: number }): boolean =>
  (Number(b.isShrunk) - Number(a.isShrunk) ||
    a.recording.events.length - b.recording.events.length ||
    a.lane - b.lane) < 0;

/**
 * Where a search's results go. A tape is named by its content, so none replaces another. A finding is
 * saved as soon as it is confirmed, and that file goes once a better one of the same finding is there.
 */
export class FindingsFolder {
  readonly mapPath: string;
  private readonly best = new Map<string, Saved & { lane: number }>();
  /** The files that this search made, and so may delete. */
  private readonly made = new Set<string>();

  constructor(readonly path: string) {
    this.mapPath = join(path, 'map.svg');
    const isOthers =
      existsSync(this.mapPath) &&
      !atPath(this.mapPath, () => readFileSync(this.mapPath)).includes(MAP_MARK);
    if (isOthers)
      throw new Error(
        `${this.mapPath}: this file is not a map of ours, and would be lost. Give another --out.`,
      );
  }

  get findings(): Saved[] {
    return [...this.best.values()].sort((a, b) => a.tick - b.tick || (a.key < b.key ? -1 : 1));
  }

  /** Called before the search, so that none is wasted on a folder that cannot be made. */
  open(): void {
    atPath(this.path, () => mkdirSync(this.path, { recursive: true }));
  }

  add(lane: number, found: Found): void {
    const old = this.best.get(found.key);
    const candidate = { ...found, lane, path: '' };
    if (old && !isBetter(candidate, old)) return;
    const path = this.save(this.path, found.kind, found.recording);
    this.best.set(found.key, { ...candidate, path });
    if (
      old &&
      !this.findings.some((other) => other.path === old.path) &&
      this.made.delete(old.path)
    )
      rmSync(old.path, { force: true });
  }

  /** `resumed` are the tapes that this search started from, which the new ones replace. */
  saveFrontier(tapes: readonly Recording<RawInput>[], resumed: readonly string[]): void {
    const folder = frontierIn(this.path);
    atPath(folder, () => mkdirSync(folder, { recursive: true }));
    const paths = tapes.map((tape) => this.save(folder, 'way', tape));
    for (const path of resumed) if (!paths.includes(path)) rmSync(path, { force: true });
  }

  saveMap(picture: string): void {
    writeFile(this.mapPath, (write) => write(picture));
  }

  private save(folder: string, kind: string, recording: Recording<RawInput>): string {
    const bytes = orThrow(encodeTape(recording));
    const path = join(
      folder,
      `${kind}-${createHash('sha256').update(bytes).digest('hex').slice(0, 8)}.tape`,
    );
    // A tape of this name has this input, and may have been given checksums since.
    if (existsSync(path)) return path;
    writeFile(path, (write) => write(bytes));
    this.made.add(path);
    return path;
  }
}
