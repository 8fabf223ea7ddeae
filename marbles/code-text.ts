import { printable } from '../src/core/support/result.js';

/** Any text as a string literal. */
export const literal = (text: string): string => `'${printable(text.replace(/['\\]/g, '\\$&'))}'`;

/** Any text, indented, to go between backticks. */
export const templateBody = (text: string, indent: string): string =>
  text.replace(/[\\`$]/g, '\\$&').replace(/^/gm, indent);
