import * as t from 'io-ts';
import type { OptionsByAction } from '../../core/bindings/action-options.js';
import { type Binding, bindingKey, controlOf, partsOf } from '../../core/bindings/bindings.js';
import {
  inputMap,
  toInputMap,
  type InputMap,
  type InputMapLike,
} from '../../core/bindings/input-map.js';
import { bindingsOverlap } from '../../core/bindings/overlap.js';
import { controlSpeller } from '../../core/controls/control-names.js';
import { displayName } from '../../core/controls/display-name.js';
import { changesBetween, isSameList, withChanges } from '../../core/rebinding/binding-changes.js';
import { slotIndex } from '../../core/rebinding/slot-index.js';
import { slotsOf } from '../../core/rebinding/slots.js';
import { attempt } from '../../core/support/attempt.js';
import { decodeOrThrow } from '../../core/support/decode.js';
import { didYouMean } from '../../core/support/nearest.js';
import { printable, quote, type Result } from '../../core/support/result.js';
import type { SavedPreferences } from '../input-host.js';
import {
  changesCodec,
  listCodec,
  optionsCodec,
  preferencesCodec,
  savedBindingCodec,
} from './binding-codec.js';
import { readSettings, recordOf, refuse, writeSettings } from './settings-json.js';

export const BINDINGS_FORMAT = 'marblepad-bindings';
const VERSION = 2;

export interface LoadedBindings<A extends string = string> {
  readonly map: InputMap<A>;
  /** The player's options, if any are saved. */
  readonly options?: OptionsByAction<A>;
  /** The player's choices of icons and of menu buttons, if any are saved. */
  readonly preferences?: SavedPreferences;
  /** One for each saved action that the game no longer has, and each clash with a new default. */
  readonly warnings: readonly string[];
}

export interface LoadBindingsOptions {
  /** Old names of actions, each mapped to its current name. What was saved under the old one is carried over. */
  readonly renamed?: Readonly<Record<string, string>>;
}

/** The parts of a file that are keyed by action. Version 1 has only `actions`. */
const SECTIONS = ['actions', 'changes', 'options', 'shared'] as const;
type Section = (typeof SECTIONS)[number];

/** A loaded file. `unused` has the fields and entries that are no part of this game's map, which a save must keep. */
export interface BindingsFile<A extends string> extends LoadedBindings<A> {
  readonly unused: Partial<Record<Section, Record<string, unknown>>> & {
    customNames?: string[];
    preferences?: SavedPreferences;
  };
}

const controlsIn = (bindings: readonly Binding[]): string[] =>
  bindings.flatMap(partsOf).map(controlOf);

const defaultsOf = (defaults: InputMap, action: string): readonly Binding[] =>
  Object.hasOwn(defaults, action) ? defaults[action] : [];

/** Makes a lookup from an action to the others that have, by default, a control that the player gave to it. */
function clashFinder(map: InputMap, defaults: InputMap): (action: string) => Map<string, Binding> {
  const [inMap, inDefaults] = [slotIndex(map), slotIndex(defaults)];
  const cache = new Map<string, string[]>();
  /** The actions that have the control by default, and still do. Cached, since many actions may ask. */
  function defaultOwnersOf(control: Binding): string[] {
    const key = bindingKey(control);
    if (!cache.has(key)) {
      const byDefault = new Set(inDefaults(control).map(({ action }) => action));
      const current = byDefault.size > 0 ? inMap(control).map(({ action }) => action) : [];
      const owners = current.filter((action) => byDefault.has(action));
      cache.set(key, owners);
    }
    return cache.get(key)!;
  }
  return (action) => {
    const clashes = new Map<string, Binding>();
    const original = defaultsOf(defaults, action);
    for (const { binding } of slotsOf({ bindings: map[action] })) {
      if (!binding || original.some((each) => bindingsOverlap(each, binding))) continue;
      for (const other of defaultOwnersOf(binding))
        if (!clashes.has(other)) clashes.set(other, binding);
    }
    return clashes;
  };
}

export function writeBindings(
  map: InputMap,
  defaults: InputMap,
  options: OptionsByAction,
  unused: BindingsFile<string>['unused'],
): string {
  const sections = Object.fromEntries(
    SECTIONS.map((name) => [name, new Map(Object.entries(unused[name] ?? {}))]),
  );
  const speller = controlSpeller();
  const customNames = new Set(unused.customNames);
  const clashesOf = clashFinder(map, defaults);
  for (const [action, bindings] of Object.entries(map)) {
    const original = defaultsOf(defaults, action);
    if (Object.hasOwn(options, action) && JSON.stringify(options[action] ?? {}) !== '{}')
      sections.options.set(action, options[action]);
    if (isSameList(bindings, original)) continue;
    // An action that the player has emptied stays empty, whatever an update adds.
    const changes = bindings.length > 0 ? changesBetween(original, bindings) : undefined;
    sections[changes ? 'changes' : 'actions'].set(action, changes ?? bindings);
    const shared = [...clashesOf(action).keys()];
    if (shared.length > 0) sections.shared.set(action, shared);
    // A player may bind a key that we have no name for, which must not load as a misspelling.
    for (const control of controlsIn([...bindings, ...original]))
      if (speller.spell(control) !== control) customNames.add(control);
  }
  const filled = SECTIONS.filter((name) => name === 'actions' || sections[name].size > 0);
  return writeSettings(BINDINGS_FORMAT, VERSION, {
    ...unused,
    ...Object.fromEntries(filled.map((name) => [name, Object.fromEntries(sections[name])])),
    ...(customNames.size > 0 && { customNames: [...customNames] }),
  });
}

/** Versioned, readable JSON of what the player has changed, slot by slot, and of their options. */
export const saveBindings = <A extends string>(
  map: InputMapLike<A>,
  defaults: InputMapLike<NoInfer<A>>,
  options: OptionsByAction<NoInfer<A>> = {},
): string =>
  writeBindings(toInputMap(map, 'saveBindings'), toInputMap(defaults, 'saveBindings'), options, {});

export function readBindings<A extends string>(
  text: string | Uint8Array,
  defaults: InputMap<A>,
  { renamed = {} }: LoadBindingsOptions,
): BindingsFile<A> {
  const byAction = t.UnknownRecord;
  const codec = t.partial({
    actions: byAction,
    changes: byAction,
    options: byAction,
    // `t.record` would add 0.7 kB to the bundle for this one field.
    shared: recordOf(t.array(t.string), t.identity, '{ [K in string]: Array<string> }'),
    customNames: t.array(t.string),
    preferences: preferencesCodec(),
  });
  const data = readSettings(text, BINDINGS_FORMAT, VERSION, codec);
  if (!data.changes && !data.options) decodeOrThrow(t.type({ actions: byAction }), data);
  const speller = controlSpeller([
    ...(data.customNames ?? []),
    ...controlsIn(Object.values<readonly Binding[]>(defaults).flat()),
  ]);
  const names = Object.keys(defaults);
  const byLowerCase = new Map(names.map((name) => [name.toLowerCase(), name]));
  const findAction = (name: string | undefined): string | undefined =>
    name === undefined || Object.hasOwn(defaults, name)
      ? name
      : byLowerCase.get(name.toLowerCase());
  const newNames = new Map(Object.entries(renamed));
  const actionOf = (name: string): string | undefined =>
    findAction(name) ?? findAction(newNames.get(name));
  const saved = new Set(SECTIONS.flatMap((section) => Object.keys(data[section] ?? {})));
  const unused: Record<string, unknown> = { ...data };
  for (const field of ['format', 'version', ...SECTIONS]) delete unused[field];

  function keyOf(name: string, earlier: ReadonlyMap<string, unknown>): string | undefined {
    const action = actionOf(name);
    // An entry under the new name is the later one. If the old one were kept, a reset would bring it back.
    if (action === undefined || (!findAction(name) && saved.has(newNames.get(name)!)))
      return undefined;
    return earlier.has(action) ? refuse(`${action}: the action is listed twice.`) : action;
  }

  /** Decodes a section's entries for this game's actions. The others go to `unused`. */
  function read<T>(section: Section, entry: t.Decoder<unknown, T>): Map<A, T> {
    const entries = data[section] ?? {};
    const others = Object.entries(entries).filter(([name]) => actionOf(name) === undefined);
    if (others.length > 0) unused[section] = Object.fromEntries(others);
    const root = section === 'actions' ? '' : section;
    const decoded = decodeOrThrow(recordOf(entry, keyOf), entries, root);
    return new Map(Object.entries(decoded) as [A, T][]);
  }

  const binding = savedBindingCodec(speller);
  const lists = read('actions', listCodec(binding));
  for (const [action, changes] of read('changes', changesCodec(binding)))
    lists.set(action, withChanges(lists.get(action) ?? defaults[action], changes));
  const map = inputMap<A>({ ...defaults, ...Object.fromEntries(lists) });
  const options = read('options', optionsCodec());
  const shared = read('shared', t.unknown) as Map<A, string[]>;

  const unknown = [...saved].filter(
    (name) => findAction(name) === undefined && !newNames.get(name),
  );
  const warnings = unknown.map(
    (name, index) =>
      `${quote(name)} is not an action of this game, so its bindings are left out.${index < 20 ? didYouMean(name, names) : ''}`,
  );
  const clashesOf = clashFinder(map, defaults);
  for (const action of lists.keys()) {
    const accepted = new Set(shared.get(action)?.flatMap((name) => [name, renamed[name]]));
    for (const [other, control] of clashesOf(action)) {
      if (accepted.has(other)) continue;
      warnings.push(
        `${printable(displayName(control))} is the player's choice for ${quote(action)}, and the default of ${quote(other)} too.`,
      );
    }
  }
  return {
    map,
    warnings,
    unused,
    ...(options.size > 0 && { options: Object.fromEntries(options) as OptionsByAction<A> }),
  };
}

export const loadedOf = <A extends string>({
  map,
  options,
  warnings,
  unused: { preferences },
}: BindingsFile<A>): LoadedBindings<A> => ({
  map,
  warnings,
  ...(options && { options }),
  ...(preferences && { preferences }),
});

/** The current defaults, with the player's changes. Dropped actions and new clashes are warnings. */
export const loadBindings = <A extends string>(
  text: string | Uint8Array,
  defaults: InputMapLike<A>,
  options: LoadBindingsOptions = {},
): Result<LoadedBindings<A>> => {
  const map = toInputMap(defaults, 'loadBindings');
  return attempt(() => loadedOf(readBindings(text, map, options)));
};
