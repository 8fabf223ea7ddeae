#!/usr/bin/env node
import { setImmediate } from 'node:timers/promises';
import { causeOf } from './cli/files.js';
import { main } from './cli/main.js';

process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  // A reader that has seen enough, such as `head`, closes the pipe. The command's own exit code stands.
  if (error.code === 'EPIPE') return;
  console.error(`marblepad: cannot write the output: ${causeOf(error)}`);
  process.exit(2);
});

// A game may call `process.exit(0)`, or wait for ever in its `load`. Neither may look like a pass.
function exitEarly(code: number): void {
  if (code !== 0) return;
  console.error('marblepad: the game quit, or waits for ever, before the command had finished.');
  process.exitCode = 2;
}

process.on('exit', exitEarly);
void main(process.argv.slice(2)).then(async (code) => {
  process.off('exit', exitEarly);
  // The game's timers must not keep the command running, but its rejected promises are reported first.
  await setImmediate();
  for (const stream of [process.stdout, process.stderr])
    await new Promise((flushed) => stream.write('', flushed));
  process.exit(code);
});
