import { init, parse } from 'es-module-lexer';
import { IMPORT_HOOK } from '../page/page-parts.js';

export const MAY_IMPORT = /\bimport\s*\(/;

// It starts with a name, since a bracket would join it to a line with no semicolon. In a worker there is no hook.
const HOOKED_IMPORT = `Object(globalThis.${IMPORT_HOOK}??(f=>f))((s,o)=>import(s,o))`;

/** Sends each `import()` through the page's recorder, with no line moved. Undefined if there is nothing to change. */
export async function rewriteImports(code: string): Promise<string | undefined> {
  if (!MAY_IMPORT.test(code) || code.includes(HOOKED_IMPORT)) return undefined;
  await init;
  let imports;
  try {
    [imports] = parse(code);
  } catch {
    // The browser will say what is wrong with it, and where.
    return undefined;
  }
  const calls = imports.filter(({ ss, d }) => d >= 0 && code.slice(ss, d).trim() === 'import');
  let [rewritten, at] = ['', 0];
  for (const { ss } of calls) {
    rewritten += code.slice(at, ss) + HOOKED_IMPORT;
    at = ss + 'import'.length;
  }
  return calls.length > 0 ? rewritten + code.slice(at) : undefined;
}
