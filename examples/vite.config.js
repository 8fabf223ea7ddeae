import { pageTapes } from 'marblepad/vite';
import { basename, resolve } from 'node:path';

// Two servers that share a cache delete each other's files.
const ownCache = {
  name: 'own-cache',
  config: ({ root }) => ({ cacheDir: resolve('node_modules/.vite', basename(root)) }),
};

// With `--mode tapes`, an example gets the overlay.
const tapes = { ...pageTapes(), apply: (_, { mode }) => mode === 'tapes' };

export default { server: { host: '127.0.0.1' }, plugins: [ownCache, tapes] };
