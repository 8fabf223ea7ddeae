import { quote } from '../support/result.js';

/** An index or a field's name. */
export type Key = number | string;

const stepOf = (key: Key): string =>
  typeof key === 'number'
    ? `[${key}]`
    : /^[\w$]{1,80}(\(\))?$/.test(key)
      ? `.${key}`
      : `[${quote(key)}]`;

/** "entities[12].vx". The middle of a very long path is left out. */
export function fieldPath(keys: readonly Key[]): string {
  const steps = keys.map(stepOf);
  if (steps.length > 40) steps.splice(20, steps.length - 40, '…');
  return steps.join('').replace(/^\./, '') || 'The state';
}

export const uncoverable = (keys: readonly Key[], problem: string): TypeError =>
  new TypeError(
    `${fieldPath(keys)} ${problem}, which a checksum cannot cover. Keep that state as plain data, or in #private fields that a toJSON returns. Or checksum only a part of the world and give the same part as the game's checksumOf.`,
  );
