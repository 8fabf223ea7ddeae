import js from '@eslint/js';
import { defineConfig, globalIgnores } from 'eslint/config';
import globals from 'globals';
import tseslint from 'typescript-eslint';

const source = ['src/**/*.ts', 'operators/**/*.ts', 'marbles/**/*.ts'];

const subpaths = {
  regex: '^(fp-ts|io-ts)/',
  message: 'Import the package root: subpaths fail in Node ESM or do not tree-shake.',
};
const fpTsValues = {
  name: 'fp-ts',
  allowTypeImports: true,
  message:
    'Import only types: a bundler keeps a whole fp-ts namespace. Use success and failure from result.ts.',
};
const otherPackages = {
  regex: '^(?!\\.|(rxjs|fp-ts|io-ts)($|/))',
  message: 'What runs in a game imports rxjs, fp-ts and io-ts alone.',
};
/** The folders of `src` that each one may import, besides its own. */
const BELOW = { core: [] };
BELOW.streams = ['core'];
BELOW.time = ['core', 'streams'];
BELOW.devices = [...BELOW.time, 'time'];
BELOW.tape = BELOW.devices;
BELOW.game = BELOW.engine = [...BELOW.tape, 'tape'];
BELOW.recording = [...BELOW.engine, 'engine'];
BELOW.determinism = ['core', 'time', 'game'];
BELOW.net = [...BELOW.game, 'game'];
BELOW.page = [...BELOW.tape, 'tape', 'devices', 'determinism', 'operators'];
const FOLDERS = [
  ...Object.keys(BELOW),
  'controller',
  'players',
  'controls',
  'ui',
  'inspector',
  'node',
  'tools',
  'operators',
  'marbles',
];

const importsOnly = (...allowed) => ({
  regex: `^(\\.\\./)+(src/)?(${FOLDERS.filter((name) => !allowed.includes(name)).join('|')})/`,
  message: `This folder may import only ${allowed.join(', ')}.`,
});
const forbid = (files, ...patterns) => ({
  files,
  rules: { 'no-restricted-imports': ['error', { patterns: [subpaths, ...patterns] }] },
});

export default defineConfig(
  globalIgnores(['build', 'dist', 'coverage', 'reports', '.stryker-tmp', '**/node_modules']),
  js.configs.recommended,
  tseslint.configs.recommended,
  { languageOptions: { globals: { ...globals.browser, ...globals.node } } },
  {
    files: source,
    extends: [tseslint.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/explicit-module-boundary-types': 'error',
      '@typescript-eslint/no-import-type-side-effects': 'error',
      '@typescript-eslint/no-restricted-imports': ['error', { paths: [fpTsValues] }],
      '@typescript-eslint/only-throw-error': ['error', { allowThrowingUnknown: true }],
      'no-restricted-syntax': [
        'error',
        {
          selector:
            'MemberExpression[object.name="Math"][property.name=/^(hypot|pow|exp|log|a?sin|a?cos|a?tan2?|cbrt)$/]',
          message: 'Engines differ in the last digits of this, which would break replays.',
        },
      ],
    },
  },
  // Its unions have members that are empty until a user augments them.
  {
    files: ['src/core/controls/controls.ts'],
    rules: { '@typescript-eslint/no-redundant-type-constituents': 'off' },
  },
  forbid(['**/*']),
  forbid(['test/**'], {
    regex: '^\\..*/(src/(\\w+/)?index|src/exports/|operators/|marbles/)',
    message: 'Test what is public through the built package: import it from marblepad.',
  }),
  forbid(['src/index.ts', 'src/exports/**'], otherPackages),
  ...Object.entries(BELOW).map(([name, below]) =>
    forbid([`src/${name}/**`], otherPackages, importsOnly(name, ...below)),
  ),
  forbid(['src/core/**'], {
    regex: '^(\\.\\./\\.\\./|(?!\\.|fp-ts$|io-ts$))',
    message: 'The core imports only itself, fp-ts and io-ts.',
  }),
  forbid(['operators/**'], otherPackages, importsOnly('core', 'streams', 'time')),
  forbid(['src/{controller,players}/**'], otherPackages),
  forbid(['src/{controls,ui,inspector}/**'], otherPackages, {
    regex: '^(\\.\\./)+(controller|engine|players|recording)/|/commands?[.-]',
    message: 'Use the public InputHost, so that this works for a pipe too.',
  }),
  {
    files: ['src/{core,streams,game,engine,recording}/**', 'operators/**'],
    rules: {
      'no-restricted-globals': [
        'error',
        'window',
        'document',
        'navigator',
        'performance',
        'setTimeout',
        'setInterval',
      ],
    },
  },
);
