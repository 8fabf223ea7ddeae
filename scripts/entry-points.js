/** The package's entry points: the path that users import, and the source file without `.ts`. */
export const entryPoints = {
  marblepad: 'src/index',
  'marblepad/ui': 'src/ui/index',
  'marblepad/determinism': 'src/determinism/index',
  'marblepad/net': 'src/net/index',
  'marblepad/inspector': 'src/inspector/index',
  'marblepad/marbles': 'marbles/index',
  'marblepad/marbles/vitest': 'marbles/vitest',
  'marblepad/marbles/fast-check': 'marbles/fast-check',
  'marblepad/page': 'src/page/index',
  'marblepad/vite': 'src/tools/vite/index',
  'marblepad/playwright': 'src/tools/playwright/index',
  'marblepad/node': 'src/node/index',
};
