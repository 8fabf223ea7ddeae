import { encodeTape, orThrow } from 'marblepad';
import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { vi } from 'vitest';
import { main } from '../../dist/esm/src/node/cli/main.js';

export const BIN = resolve('dist/esm/src/node/bin.js');

/** Runs the built command line in this process, which saves starting Node for each call. */
export async function runCli(...args) {
  const output = { stdout: '', stderr: '' };
  const spies = [
    vi.spyOn(console, 'log').mockImplementation((text) => (output.stdout += `${text}\n`)),
    vi.spyOn(console, 'error').mockImplementation((text) => (output.stderr += `${text}\n`)),
  ];
  try {
    const status = await main(args);
    return { status, ...output };
  } finally {
    for (const spy of spies) spy.mockRestore();
  }
}

/** Runs it in a process of its own. */
export const runProcess = (args, nodeOptions = []) =>
  spawnSync(process.execPath, [...nodeOptions, BIN, ...args], { encoding: 'utf8' });

/** Makes a function that saves a recording as a tape, and gives its path. */
export const tapeSaver = (inScratch) => (name, recording) => {
  writeFileSync(inScratch(name), orThrow(encodeTape(recording)));
  return inScratch(name);
};
