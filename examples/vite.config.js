import { pageTapes } from 'marblepad/vite';
import { basename, resolve } from 'node:path';

// Two servers that share a cache delete each other's files.
const ownCache = {
  name: 'own-cache',
  config: ({ root }) => ({ cacheDir: resolve('node_modules/.vite', basename(root)) }),
};

export default ({ mode }) => ({
  server: { host: '127.0.0.1' },
  plugins: [ownCache, mode === 'tapes' && pageTapes()],
});
