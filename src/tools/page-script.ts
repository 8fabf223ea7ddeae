import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { Script } from 'node:vm';
import { check } from '../core/support/check.js';

/** A function as an expression. That of a method, `checksumOf() {}`, is none by itself. */
export function sourceOf(place: string, given: unknown): string {
  check(
    typeof given === 'function' && !String(given).includes('[native code]'),
    place,
    'a function, written out',
    given,
  );
  const text = String(given);
  try {
    new Script(`(${text})`);
    return text;
  } catch {
    return `Object.values({ ${text} })[0]`;
  }
}

/** A script that runs one of the tools' bundles in a page, with `settings` and the user's `checksumOf`. */
export function pageScript(
  bundle: 'driver' | 'overlay',
  settings: object,
  checksumOf: string | undefined,
): string {
  const root = dirname(createRequire(import.meta.url).resolve('marblepad/package.json'));
  const code = readFileSync(join(root, 'dist/in-page', `${bundle}.js`), 'utf8');
  // `checksumOf` stays outside the bundle's scope, whose short names would hide the page's globals.
  return `(() => {${code}\nreturn tool; })().start(${JSON.stringify(settings)}, ${checksumOf});`;
}
