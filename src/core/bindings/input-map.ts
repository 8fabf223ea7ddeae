import type { Binding } from './bindings.js';

/** Each action's bindings, as immutable plain data. */
export type InputMap<A extends string = string> = { readonly [K in A]: readonly Binding[] };

/** The action names of a map. */
export type ActionOf<M extends InputMap> = keyof M & string;

function frozenCopy<T>(data: T): T {
  // JSON both copies and drops options that were given as undefined.
  return JSON.parse(JSON.stringify(data), (_, value: unknown) => Object.freeze(value)) as T;
}

/**
 * Names the actions of a game and binds controls to them. An action may have many bindings, and a
 * control may serve many actions.
 */
export function inputMap<A extends string>(bindings: {
  readonly [K in A]: Binding | readonly Binding[];
}): InputMap<A> {
  const entries = Object.entries(bindings).map(([action, given]) => [action, [given].flat()]);
  return frozenCopy(Object.fromEntries(entries) as InputMap<A>);
}
