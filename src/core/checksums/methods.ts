// Tells a function in an object's field that is code from one that may be state. The verdict must not
// depend on the build: a compiler may move a class's fields into its constructor, and rename variables.

import type { ObjectType } from './object-type.js';

type Callable = (...args: never[]) => unknown;

const escaped = (name: string): string => name.replace(/\W/g, '\\$&');

/** Whether the function counts in a variable from outside it, as `() => count++` does. */
function keepsCount(text: string): boolean {
  const changes = text.matchAll(
    /[^.#\w$]([a-z_$][\w$]*)\s*(?:\+\+|--|[-+*/^|]=|=[\s(]*\1\b)|(?:\+\+|--)([a-z_$][\w$]*)(?![\w$.[])/gi,
  );
  return [...changes].some(([, after, before]) => {
    const name = escaped(after ?? before);
    const declaration = `\\b(let|var)\\s+${name}\\b|[({[,]\\s*${name}\\s*(=(?!=)|[,;)\\]}])|\\b${name}\\s*=>`;
    return !new RegExp(declaration).test(text);
  });
}

/** Whether one of the classes assigns to the field only once, and gives it the function as it is written. */
function isOnlyValue(text: string, field: string, sources: readonly string[]): boolean {
  const name = escaped(field);
  const assignment = `(this\\.|[;{}\\n]\\s*)${name}\\s*=(?![=>])|\\(this,\\s*["']${name}["'],`;
  // A bundler that keeps names wraps the function in a call.
  const wrapper = /^\s*(\/\*.*?\*\/\s*)?([\w$]+\()?/;
  return sources.some((source) => {
    const [only, second] = source.matchAll(new RegExp(assignment, 'g'));
    if (!only || second) return false;
    const value = source.slice(only.index + only[0].length);
    return [value.trimStart(), value.replace(wrapper, '')].some((each) => each.startsWith(text));
  });
}

/**
 * What a checksum takes for a function in a field. A method of the object, bound or not, goes by its
 * name. An arrow-function field is code, and is left out. Anything else comes back as it is.
 */
export function coveredFunction(
  value: Callable,
  field: string,
  owner: object,
  { sources, arrowFields }: ObjectType,
): unknown {
  const prototype = Object.getPrototypeOf(owner) as Record<string, unknown> | null;
  const name = value.name.replace(/^bound /, '');
  const isBound = name !== value.name;
  if (prototype && (isBound ? name in prototype : prototype[name] === value))
    return name === field ? undefined : `the method ${name}`;
  if (field === 'constructor') return undefined;
  const text = Function.prototype.toString.call(value);
  if (arrowFields.get(field) === text) return undefined;
  if (isBound || !isOnlyValue(text, field, sources) || keepsCount(text)) return value;
  arrowFields.set(field, text);
  return undefined;
}
