import { check } from '../support/check.js';
import { partsOf, type Binding, type HalfAxisBinding } from './bindings.js';

/** Each action's bindings, as immutable plain data. */
export type InputMap<A extends string = string> = { readonly [K in A]: readonly Binding[] };

/** A map as you may write it: an action with one binding needs no list. */
export type InputMapLike<A extends string = string> = {
  readonly [K in A]: Binding | readonly Binding[];
};

/** The action names of a map. */
export type ActionOf<M extends InputMapLike> = keyof M & string;

function frozenCopy<T>(data: T): T {
  // JSON both copies and drops options that were given as undefined.
  return JSON.parse(JSON.stringify(data), (_, value: unknown) => Object.freeze(value)) as T;
}

const isControl = (given: unknown): boolean => typeof given === 'string' && given.trim() !== '';

const isPart = (given: unknown): boolean =>
  isControl(given) || isControl((given as HalfAxisBinding | undefined)?.control);

/** Tells a binding object from a map, which may have an action named `type`. */
export const hasBindingType = (given: unknown): boolean =>
  /^(halfAxis|axis|vector|stick|analog|chord)$/.test((given as { type?: string })?.type ?? '');

function isBinding(given: unknown): boolean {
  if (!hasBindingType(given)) return isControl(given);
  const parts = partsOf(given as Binding);
  return Array.isArray(parts) && parts.length > 0 && parts.every(isPart);
}

const FIELDS =
  /* @__PURE__ */ 'type control side press release deadzone outerZone curve scale invert opposite zone snap swapAxes rest x y'.split(
    ' ',
  );

/** A map is compiled, taped and saved as JSON, which would drop an inherited field and make NaN null. */
function checkSurvivesJson(given: unknown, place: string): void {
  if (typeof given !== 'object' || !given) return;
  for (const name of FIELDS) {
    const value = given[name as never] as unknown;
    if (value === undefined) continue;
    if (!Object.hasOwn(given, name))
      check(false, `${place}: ${name}`, 'its own field', 'inherited');
    if (typeof value === 'number')
      check(Number.isFinite(value), `${place}: ${name}`, 'finite', value);
    if (name === 'scale') checkSurvivesJson(value, `${place}: scale`);
  }
}

const quoted = (given: unknown): unknown => (typeof given === 'string' ? `"${given}"` : given);

/** Checks a map, and puts bare bindings in lists. A map that has lists throughout is returned as it is. */
export function toInputMap<A extends string>(given: InputMapLike<A>, place: string): InputMap<A> {
  if (Object.prototype.toString.call(given) !== '[object Object]' || hasBindingType(given))
    check(false, `${place}: the map`, "an object such as { jump: 'Space' }", quoted(given));
  const entries = Object.entries(given).map(([action, bindings]) => {
    const list: unknown[] = Array.isArray(bindings) ? bindings : [bindings];
    for (const binding of list) {
      const rule = "a control such as 'Space', or a binding such as axis('KeyA', 'KeyD')";
      if (!isBinding(binding))
        check(false, `${place}: each binding of "${action}"`, rule, quoted(binding));
      checkSurvivesJson(binding, `${place}: "${action}"`);
    }
    return [action, list];
  });
  const hasLists = Object.values(given).every(Array.isArray);
  return (hasLists ? given : Object.fromEntries(entries)) as InputMap<A>;
}

/**
 * Names the actions of a game and binds controls to them. An action may have many bindings, and a
 * control may serve many actions.
 */
export const inputMap = <A extends string>(bindings: InputMapLike<A>): InputMap<A> =>
  frozenCopy(toInputMap(bindings, 'inputMap'));
