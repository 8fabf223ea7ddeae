import { readdirSync, realpathSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { atPath } from './files.js';

const isRecording = (name: string): boolean => /\.(tape|jsonl|stem)$/i.test(name);

function* walk(folder: string, visited: Set<string>): Generator<string> {
  // A link may lead back up.
  const real = realpathSync(folder);
  if (visited.has(real)) return;
  visited.add(real);
  for (const name of readdirSync(folder).sort()) {
    if (name.startsWith('.') || name === 'node_modules') continue;
    const path = join(folder, name);
    if (statSync(path, { throwIfNoEntry: false })?.isDirectory()) yield* walk(path, visited);
    else if (isRecording(name)) yield path;
  }
}

/** The recordings in a folder and below it, by name. A file stands for itself. It throws if there are none. */
export function tapesIn(path: string): string[] {
  const paths = atPath(path, () =>
    statSync(path).isDirectory() ? [...walk(path, new Set())] : [path],
  );
  if (paths.length > 0) return paths;
  throw new Error(`${path}: there is no .tape or .jsonl file in this folder.`);
}
