import type { ParseArgsConfig } from 'node:util';

export type Flags = Record<string, string | boolean | undefined>;

export interface CliCommand {
  /** The names of its arguments, all required. */
  readonly operands: readonly string[];
  readonly summary: string;
  readonly options: Record<
    string,
    NonNullable<ParseArgsConfig['options']>[string] & {
      readonly help: string;
      readonly value?: string;
    }
  >;
  /** Returns the exit code. */
  run(operands: string[], flags: Flags): number | Promise<number>;
}

export const FPS_OPTION = {
  type: 'string',
  value: 'N',
  help: "the game's tick rate, for Stem files (default: 60)",
} as const;
export const FORCE_OPTION = {
  type: 'boolean',
  help: 'replace the output file if it exists',
} as const;

export function numberFlag(
  flags: Flags,
  name: string,
  isValid: (value: number) => boolean,
  rule: string,
): number | undefined {
  const given = flags[name];
  if (given === undefined) return undefined;
  if (String(given).trim() && isValid(Number(given))) return Number(given);
  throw new Error(`--${name} must be ${rule}, but is "${given}".`);
}

export const countFlag = (flags: Flags, name: string, least: number): number | undefined =>
  numberFlag(
    flags,
    name,
    (value) => Number.isSafeInteger(value) && value >= least,
    `a whole number from ${least}`,
  );
