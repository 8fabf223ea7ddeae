import { expect, it } from 'vitest';
import { rewriteImports } from '../../dist/esm/src/tools/rewrite-imports.js';

it.each([
  ['a string', `const hint = "import(x)"`],
  ['a comment', '// import(x)'],
  ['a method', 'class Save { import(text) {} }; save.import(1)'],
  ['a static import', `import x from 'x'; import.meta.url`],
])('leaves %s alone', async (_, code) => {
  expect(await rewriteImports(code)).toBeUndefined();
});

it('hands the hook the specifier and the options, keeps the lines, and rewrites only once', async () => {
  const code = await rewriteImports(`const name = 'a'\nimport(name + '.js',\n{ with: {} })`);
  expect([code.split('\n').length, await rewriteImports(code)]).toEqual([3, undefined]);
  const calls = [];
  const __marblepadImport =
    () =>
    (...args) =>
      calls.push(args);
  new Function('globalThis', code)({ __marblepadImport });
  expect(calls).toEqual([['a.js', { with: {} }]]);
});
