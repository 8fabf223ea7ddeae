import { runFor, sourceFor } from '../scope.js';
import { replaceReading, getter, method, Slot, type Callable, type Swap } from './slot.js';

// In a run, the present is game time and the local time zone is UTC. A tape from before format
// version 3 was played in the machine's own zone, and is replayed in it. A recorded page keeps its zone too.

const FIELDS = ['FullYear', 'Month', 'Date', 'Hours', 'Minutes', 'Seconds'];
const ISO_DAY = /^([+-]\d\d)?\d{4}(-\d\d){0,2}$/;
const ZONE = /\dZ$|\b(Z|GMT|UTC?|[ECMP][SD]T)\b|:\d\d(\.\d+)?\s*[+-]\d\d/i;

const isInUtc = (name: string): boolean => runFor(name)?.settings.isOld === false;

/** A date's text, with a zone if it would otherwise be read as local time. */
function zoned(text: unknown, name: string): unknown {
  if (typeof text !== 'string' || ISO_DAY.test(text) || ZONE.test(text) || !isInUtc(name))
    return text;
  return /\dT\d/.test(text) ? `${text}Z` : `${text} UTC`;
}

function withZone(options: unknown, name: string): unknown {
  const given = options as Intl.DateTimeFormatOptions | undefined;
  if (given?.timeZone !== undefined || !isInUtc(name)) return options;
  return { ...given, timeZone: 'UTC' };
}

/** A class whose arguments pass through `mapArgs`. Its instances are the real class's too. */
function classWithMappedArgs(
  owner: object,
  key: string,
  mapArgs: (args: unknown[]) => unknown[],
  call: (standIn: new (...args: unknown[]) => object, args: unknown[]) => unknown,
): Swap[] {
  const real = owner[key as never] as new (...args: unknown[]) => object;
  const standIn: typeof real = new Proxy(real, {
    construct: (_, args, kind) =>
      Reflect.construct(real, mapArgs(args), kind === standIn ? real : kind) as object,
    apply: (_, __, args) => call(standIn, args as unknown[]),
  });
  return [
    new Slot(owner, key, () => standIn),
    new Slot(real.prototype as object, 'constructor', () => standIn),
  ];
}

function localTimeSwaps(prototype: Date): Swap[] {
  const local = (key: string, inUtc: (date: Date, args: unknown[]) => unknown): Swap =>
    method(prototype, key, (date, args, real) =>
      isInUtc(`a Date's ${key}`) ? inUtc(date, args) : real.apply(date, args),
    );
  const text = (key: string, layout: string): Swap =>
    local(key, (date) =>
      date.toUTCString().replace(/^(\w+), (\d+) (\w+) (\S+) (\S+) GMT$/, layout),
    );
  const [day, time] = ['$1 $3 $2 $4', '$5 GMT+0000 (Coordinated Universal Time)'];
  return [
    ...['getDay', ...FIELDS.flatMap((field) => [`get${field}`, `set${field}`])].map((key) => {
      const inUtc = prototype[key.replace('et', 'etUTC') as never] as Callable;
      return local(key, (date, args) => inUtc.apply(date, args));
    }),
    local('getTimezoneOffset', (date) => (Number.isNaN(date.getTime()) ? NaN : 0)),
    text('toString', `${day} ${time}`),
    text('toDateString', day),
    text('toTimeString', time),
    ...['toLocaleString', 'toLocaleDateString', 'toLocaleTimeString'].map((key) =>
      method(prototype, key, (date, [locales, options], real) =>
        real.call(date, locales, withZone(options, `a Date's ${key} with no timeZone`)),
      ),
    ),
  ];
}

export function dateClassSwaps(real: DateConstructor): Swap[] {
  function mapArgs(args: unknown[]): unknown[] {
    if (args.length === 1) return [zoned(args[0], 'new Date(text) with no time zone')];
    if (args.length > 1)
      return isInUtc('new Date(year, month)') ? [real.UTC(...(args as [number, number]))] : args;
    const run = sourceFor('new Date()');
    return run ? [run.date] : args;
  }
  return classWithMappedArgs(globalThis, 'Date', mapArgs, (standIn) =>
    (new standIn() as Date).toString(),
  );
}

export const dateSwaps = (real: DateConstructor): Swap[] => [
  replaceReading(real, 'Date.', 'now', (run) => run.date),
  new Slot(
    real,
    'parse',
    (slot) => (text: unknown) => slot.real(zoned(text, 'Date.parse with no time zone')),
  ),
  ...localTimeSwaps(real.prototype),
];

export function intlSwaps({ prototype }: typeof Intl.DateTimeFormat): Swap[] {
  const orNow = (date: unknown, key: string): unknown =>
    date === undefined ? sourceFor(`Intl.DateTimeFormat's ${key} with no date`)?.date : date;
  return [
    ...classWithMappedArgs(
      Intl,
      'DateTimeFormat',
      ([locales, options]) => [locales, withZone(options, 'Intl.DateTimeFormat with no timeZone')],
      (standIn, args) => new standIn(...args),
    ),
    ...getter(
      prototype,
      'format',
      (real) => (date: unknown) => (real as Callable)(orNow(date, 'format')),
    ),
    method(prototype, 'formatToParts', (format, [date], real) =>
      real.call(format, orNow(date, 'formatToParts')),
    ),
  ];
}
