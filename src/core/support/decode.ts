import * as t from 'io-ts';
import { DataError, messageOf, printable, quote } from './result.js';

type Place = { readonly byte?: number; readonly line?: number };

/** A codec that only decodes. A `RangeError` from `validate`, as `check` throws, is a failure at that path. */
export function codecOf<T>(name: string, validate: t.Validate<unknown, T>): t.Type<T> {
  const validateOrFail: typeof validate = (data, context) => {
    try {
      return validate(data, context);
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
      return t.failure(data, context, printable(error.message));
    }
  };
  const is = (data: unknown): data is T => validateOrFail(data, [])._tag === 'Right';
  return new t.Type(name, is, validateOrFail, t.identity);
}

/** Validates with another codec at the same path. `pathOf` needs the context to name that codec. */
export const delegate = <T>(
  codec: t.Decoder<unknown, T>,
  data: unknown,
  context: t.Context,
): t.Validation<T> =>
  codec.validate(data, [...context.slice(0, -1), { key: '', ...context.at(-1), type: codec }]);

/** Runs `next` on what `codec` has decoded. */
export const chain = <A, B>(codec: t.Decoder<unknown, A>, next: t.Validate<A, B>): t.Type<B> =>
  codecOf(codec.name, (data, context) => {
    const result = delegate(codec, data, context);
    return result._tag === 'Left' ? result : next(result.right, context);
  });

/** Converts what `codec` has decoded. To refuse it, `to` throws a `RangeError`. */
export const convert = <A, B>(codec: t.Decoder<unknown, A>, to: (value: A) => B): t.Type<B> =>
  chain(codec, (value) => t.success(to(value)));

export const finiteNumber = (
  name: string,
  isValid: (value: number) => boolean = () => true,
): t.Type<number> =>
  codecOf(name, (value, context) =>
    typeof value === 'number' && Number.isFinite(value) && isValid(value)
      ? t.success(value)
      : t.failure(value, context),
  );

/** Gives the one of `values` that equals the data, once `fold` has been applied to both. */
export const oneOf = <T>(
  values: readonly T[],
  fold: (value: unknown) => unknown,
  name?: string,
): t.Type<T> =>
  codecOf(name ?? `one of ${values.join(', ')}`, (data, context) => {
    const found = values.find((value) => fold(value) === fold(data));
    return found === undefined ? t.failure(data, context) : t.success(found);
  });

export const wholeNumber = (): t.Type<number> =>
  finiteNumber('a whole number from 0', (value) => Number.isSafeInteger(value) && value >= 0);

/** A name from a set that users can add to, such as controls: any text will do. */
export const anyName = <Name extends string>(): t.Type<Name> =>
  t.string as t.Type<string> as unknown as t.Type<Name>;

function pathOf({ context }: t.ValidationError): string {
  const isBranch = (index: number): boolean => {
    const { type } = context[index - 1];
    return type instanceof t.UnionType || type instanceof t.IntersectionType;
  };
  const keys = context.filter((_, index) => index > 0 && !isBranch(index)).map(({ key }) => key);
  const steps = keys.map((key) =>
    /^\d+$/.test(key) ? `[${key}]` : /^[\w$]{1,80}$/.test(key) ? `.${key}` : `[${quote(key)}]`,
  );
  return steps.join('');
}

/** Passes data through a codec, or throws an error that says where in `root` it fails. */
export function decodeOrThrow<T>(
  codec: t.Decoder<unknown, T>,
  data: unknown,
  root = '',
  place?: Place,
): T {
  const result = codec.decode(data);
  if (result._tag === 'Right') return result.right;
  // Of a union's branches, the one that got furthest is the one that was meant.
  const isBranchOf = ({ context }: t.ValidationError): boolean =>
    context.some(({ type }) => type instanceof t.UnionType);
  const error = result.left.reduce((first, other) =>
    isBranchOf(first) && pathOf(other).startsWith(pathOf(first)) && pathOf(other) !== pathOf(first)
      ? other
      : first,
  );
  const path = (root + pathOf(error)).replace(/^\./, '');
  const expected = error.context.at(-1)?.type.name;
  const cause = error.message ?? `expected ${expected}, but found ${quote(error.value)}.`;
  throw new DataError('invalid', path ? `${path}: ${cause}` : cause, place);
}

export const MAX_JSON_DEPTH = 64;

export const tooDeep = (place?: Place): DataError =>
  new DataError('too-large', `The JSON is nested over ${MAX_JSON_DEPTH} deep, the limit.`, place);

/**
 * Parses JSON, refusing nesting that would overflow the stack of code that recurses through it. For text
 * that people edit, `parseJsonFile` explains a syntax error better.
 */
export function parseJson(text: string, place?: Place): unknown {
  let data: unknown;
  try {
    data = JSON.parse(text);
  } catch (error) {
    throw new DataError('invalid', `This is not JSON: ${printable(messageOf(error))}`, place);
  }
  const isContainer = (value: unknown): value is object => !!value && typeof value === 'object';
  let level = text.length > 2 * MAX_JSON_DEPTH && isContainer(data) ? [data] : [];
  for (let depth = 1; level.length > 0; depth++) {
    if (depth > MAX_JSON_DEPTH) throw tooDeep(place);
    level = level.flatMap((container) => Object.values(container).filter(isContainer));
  }
  return data;
}

const NOT_UTF8 =
  'This is not UTF-8 text. If it was saved as UTF-16, ANSI or Windows-1252, save it as UTF-8.';

export const strictDecoder = (): TextDecoder => new TextDecoder('utf-8', { fatal: true });

/** Text as it is, and bytes as UTF-8, both without a byte order mark. With `stream`, the last character may be cut short. */
export function textOf(
  given: string | Uint8Array,
  decoder?: TextDecoder,
  options?: TextDecodeOptions,
): string {
  let text: string;
  try {
    text =
      typeof given === 'string'
        ? given.replace(/^\ufeff/, '')
        : (decoder ?? strictDecoder()).decode(given, options);
  } catch (error) {
    // Anything else, such as a missing TextDecoder, is not the file's fault.
    throw (error as Error).name === 'TypeError' ? new DataError('invalid', NOT_UTF8) : error;
  }
  if (text.includes('\0')) throw new DataError('invalid', `It has a zero byte. ${NOT_UTF8}`);
  return text;
}

/** Checks the `format` and `version` fields that each of our JSON formats starts with. */
export function checkFormat(data: unknown, format: string, version: number, place?: Place): void {
  const codec = t.type(
    {
      format: t.literal(format),
      version: finiteNumber('a version from 1', (n) => n >= 1 && n % 1 === 0),
    },
    `a ${format} file`,
  );
  const found = decodeOrThrow(codec, data, '', place).version;
  if (found <= version) return;
  const message = `The file has format version ${found}, newer than ${version}. Update marblepad to open it.`;
  throw new DataError('too-new', message, place);
}
