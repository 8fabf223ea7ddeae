#!/usr/bin/env node
import { causeOf } from './cli/files.js';
import { main } from './cli/main.js';

process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  // A reader that has seen enough, such as `head`, closes the pipe. The command's own exit code stands.
  if (error.code === 'EPIPE') return;
  console.error(`marblepad: cannot write the output: ${causeOf(error)}`);
  process.exit(2);
});
process.exitCode = await main(process.argv.slice(2));
