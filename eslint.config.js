import js from '@eslint/js';
import { defineConfig, globalIgnores } from 'eslint/config';
import globals from 'globals';
import tseslint from 'typescript-eslint';

const source = ['src/**/*.ts', 'operators/**/*.ts', 'marbles/**/*.ts'];

const subpaths = {
  regex: '^(fp-ts|io-ts)/',
  message: 'Import the package root: subpaths fail in Node ESM or do not tree-shake.',
};
const otherPackages = {
  regex: '^(?!\\.|(rxjs|fp-ts|io-ts)($|/))',
  message: 'What runs in a game imports rxjs, fp-ts and io-ts alone.',
};
const operators = {
  regex: '/operators/',
  message: 'Only the controller, the inspector, the command line and marbles/ import operators.',
};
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
  forbid(['src/index.ts', 'src/{controller,inspector}/**'], otherPackages),
  forbid(['src/{time,devices,tape,settings}/**'], otherPackages, operators),
  forbid(['src/core/**'], {
    regex: '^(?!\\./|fp-ts$|io-ts$)',
    message: 'The core knows no RxJS and no other folder.',
  }),
  forbid(['operators/**'], otherPackages, {
    regex: '/(src/(?!core/|time/)|marbles/)',
    message: 'Operators import only src/core and src/time.',
  }),
  {
    files: ['src/core/**', 'operators/**'],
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
