import * as t from 'io-ts';
import { attempt } from '../core/support/attempt.js';
import { bindingKey, controlOf, partsOf, type Binding } from '../core/bindings/bindings.js';
import { controlSpeller } from '../core/controls/control-names.js';
import { decodeOrThrow } from '../core/support/decode.js';
import { inputMap, type InputMap } from '../core/bindings/input-map.js';
import { didYouMean } from '../core/support/nearest.js';
import { DataError, printable, quote, type Result } from '../core/support/result.js';
import { decodeBinding } from './binding-codec.js';
import { readSettings } from './settings-json.js';
import { createStore, type Store, type StoreOptions } from './store.js';

const FORMAT = 'marblepad-bindings';
const VERSION = 1;

export interface LoadedBindings<A extends string = string> {
  readonly map: InputMap<A>;
  /** One for each saved action that the game no longer has. */
  readonly warnings: readonly string[];
}

const controlsOf = (map: InputMap): string[] =>
  Object.values(map).flat().flatMap(partsOf).map(controlOf);
const keyOf = (bindings: readonly Binding[] | undefined): string | undefined =>
  bindings?.map(bindingKey).join();

/** Versioned, readable JSON of the actions whose bindings differ from the defaults. */
export function saveBindings<A extends string>(
  map: InputMap<A>,
  defaults: InputMap<NoInfer<A>>,
): string {
  const usual = new Map(Object.entries<readonly Binding[]>(defaults));
  const changed = Object.entries<readonly Binding[]>(map).filter(
    ([action, bindings]) => keyOf(bindings) !== keyOf(usual.get(action)),
  );
  const actions = Object.fromEntries(changed);
  // A player may bind a key that we have no name for, which must not load as a misspelling.
  const speller = controlSpeller();
  const customNames = [...new Set(controlsOf(actions))].filter(
    (control) => speller.spell(control) !== control,
  );
  const file = {
    format: FORMAT,
    version: VERSION,
    actions,
    ...(customNames.length > 0 && { customNames }),
  };
  return `${JSON.stringify(file, null, 2)}\n`;
}

/** The defaults, with the player's changes. New actions keep their defaults; dropped ones are warnings. */
export function loadBindings<A extends string>(
  text: string | Uint8Array,
  defaults: InputMap<A>,
): Result<LoadedBindings<A>> {
  return attempt(() => {
    const codec = t.intersection([
      t.type({ actions: t.UnknownRecord }),
      t.partial({ customNames: t.array(t.string) }),
    ]);
    const { actions, customNames = [] } = decodeOrThrow(codec, readSettings(text, FORMAT, VERSION));
    const speller = controlSpeller([...customNames, ...controlsOf(defaults)]);
    const names = Object.keys(defaults);
    const byLowerCase = new Map(names.map((name) => [name.toLowerCase(), name]));
    const changes = new Map<string, Binding[]>();
    const warnings: string[] = [];
    for (const [given, saved] of Object.entries(actions)) {
      const action = Object.hasOwn(defaults, given) ? given : byLowerCase.get(given.toLowerCase());
      if (action === undefined) {
        const hint = warnings.length < 20 ? didYouMean(given, names) : '';
        warnings.push(
          `${quote(given)} is not an action of this game, so its bindings are left out.${hint}`,
        );
        continue;
      }
      const path = printable(action);
      if (changes.has(action))
        throw new DataError('invalid', `${path}: the action is listed twice.`);
      changes.set(
        action,
        [saved]
          .flat()
          .map((binding, index) => decodeBinding(binding, `${path}[${index}]`, speller)),
      );
    }
    return { map: inputMap<A>({ ...defaults, ...Object.fromEntries(changes) }), warnings };
  });
}

/** Keeps the player's bindings under `key`, by default `'marblepad-bindings'`. */
export function bindingsStore<A extends string>(
  defaults: InputMap<A>,
  { storage, key = FORMAT }: StoreOptions = {},
): Store<InputMap<A>, LoadedBindings<A>> {
  const read = (text: string | null): Result<LoadedBindings<A>> =>
    text === null ? attempt(() => ({ map: defaults, warnings: [] })) : loadBindings(text, defaults);
  return createStore({ storage, key }, read, (map: InputMap<A>) => saveBindings(map, defaults));
}
