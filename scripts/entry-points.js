/** The package's entry points: the path that users import, and the source file without `.ts`. */
export const entryPoints = {
  marblepad: 'src/index',
  'marblepad/marbles': 'marbles/index',
  'marblepad/node': 'src/node/index',
};
