import { check } from './check.js';
import { parseJson } from './decode.js';

/** JSON text, or a `RangeError` for anything that JSON would change in silence, such as a `Date` or NaN. */
export function plainJson(place: string, data: unknown, mostLength: number): string {
  function refuseLoss(this: Record<string, unknown>, key: string, value: unknown): unknown {
    const given = this[key];
    const isJson =
      typeof given === 'object'
        ? /Null|Array\]|Object/.test(Object.prototype.toString.call(given)) &&
          !ArrayBuffer.isView(given)
        : !/function|symbol|bigint/.test(typeof given) &&
          (typeof given !== 'number' || Number.isFinite(given));
    if (!isJson) check(false, `${place}${key && `'s ${key}`}`, 'plain JSON', given);
    return value;
  }
  const text = JSON.stringify(data, refuseLoss) as string | undefined;
  check(text !== undefined, place, 'plain JSON', text);
  check(text!.length <= mostLength, `${place}'s length`, `at most ${mostLength}`, text!.length);
  // A tape may hold it one level deeper, and refuses deep nesting.
  parseJson(`[${text}]`);
  return text!;
}
