#!/usr/bin/env node
import { main } from './cli/main.js';

// A reader that has seen enough, such as `head`, closes the pipe.
process.stdout.on('error', (error: NodeJS.ErrnoException) =>
  process.exit(error.code === 'EPIPE' ? 0 : 2),
);
process.exitCode = await main(process.argv.slice(2));
