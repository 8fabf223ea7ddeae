import { printable } from '../../core/support/result.js';

/** A path as one word of a command that the user may paste. */
export const shellWord = (text: string): string =>
  /^[\w./:@-]+$/.test(text) ? text : `'${printable(text).replaceAll("'", "'\\''")}'`;
