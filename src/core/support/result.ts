import type { either } from 'fp-ts';

export type Fault =
  /** The data ends inside its header. */
  | 'truncated'
  /** It has a later format version than this release knows. */
  | 'too-new'
  /** It passes a stated limit. */
  | 'too-large'
  /** Its bytes do not match their checksum. */
  | 'damaged'
  /** An action is missing from the file's table or from the map. */
  | 'unknown-action'
  /** Anything else that the format does not allow. */
  | 'invalid'
  /** The disk or the browser's storage refused. */
  | 'storage';

/** Why data from outside was refused. The message says where, what and how to mend it. */
export class DataError extends Error {
  override readonly name = 'DataError';
  /** The offset of the fault in a binary file. */
  declare readonly byte?: number;
  /** The line of the fault in a text file, from 1. */
  declare readonly line?: number;

  constructor(
    readonly fault: Fault,
    message: string,
    place: { readonly byte?: number; readonly line?: number } = {},
  ) {
    const { byte, line } = place;
    super(
      byte !== undefined ? `byte ${byte}: ${message}` : line ? `line ${line}: ${message}` : message,
    );
    Object.assign(this, place);
  }
}

/** Adds a byte or line to a `DataError` that has neither. Anything else is returned as it is. */
export function placed(error: unknown, place: { byte?: number; line?: number }): unknown {
  const isPlaceless = error instanceof DataError && (error.byte ?? error.line) === undefined;
  return isPlaceless ? new DataError(error.fault, error.message, place) : error;
}

/** Gives a `DataError` a new message, made from its old one. Any other error is returned as it is. */
export const reworded = (error: unknown, reword: (message: string) => string): unknown =>
  error instanceof DataError ? new DataError(error.fault, reword(error.message)) : error;

/** An fp-ts `Either`. `orThrow` is all that you need of it. */
export type Result<T> = either.Either<DataError, T>;

// fp-ts's own constructors come only in its `either` namespace, all of which a bundler then keeps: 3 kB.
export const success = <T>(value: T): Result<T> => ({ _tag: 'Right', right: value });
export const failure = (error: DataError): Result<never> => ({ _tag: 'Left', left: error });

/** Gives the value of a result, or throws its error. */
export function orThrow<T>(result: either.Either<Error, T>): T {
  if (result._tag === 'Left') throw result.left;
  return result.right;
}

export const messageOf = (error: unknown): string =>
  error instanceof Error ? error.message || error.name : String(error);

/** A name from a file, fit for a message: quoted, short, and without terminal control codes. */
export function quote(name: unknown): string {
  const text = typeof name === 'number' ? String(name) : (JSON.stringify(name) ?? 'nothing');
  return printable(text.length > 80 ? `${text.slice(0, 79)}…` : text);
}

/** Escapes control codes, line separators and the marks that reorder text. */
export function printable(text: string): string {
  return text.replace(/[\p{Cc}\p{Cf}\p{Cs}\u2028\u2029\ufffe\uffff]/gu, (character) =>
    character
      .split('')
      .map((unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`)
      .join(''),
  );
}
