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
import { changesCodec, listCodec, optionsCodec, savedBindingCodec } from './binding-codec.js';
import { readSettings, recordOf, refuse, writeSettings } from './settings-json.js';

export const BINDINGS_FORMAT = 'marblepad-bindings';
const VERSION = 2;

export interface LoadedBindings<A extends string = string> {
  readonly map: InputMap<A>;
  /** The player's options, if any are saved. */
  readonly options?: OptionsByAction<A>;
  /** One for each saved action that the game no longer has, and each clash with a new default. */
  readonly warnings: readonly string[];
}

export interface LoadBindingsOptions {
  /** Old names of actions, each with today's. What was saved under the old one is carried over. */
  readonly renamed?: Readonly<Record<string, string>>;
}

/** The parts of a file that go by action. Version 1 has the first alone. */
const SECTIONS = ['actions', 'changes', 'options', 'shared'] as const;
type Section = (typeof SECTIONS)[number];

/** A file as it was read, with all that this game has no use for, which a save must keep. */
export interface BindingsFile<A extends string> extends LoadedBindings<A> {
  readonly foreign: Partial<Record<Section, Record<string, unknown>>> & { customNames?: string[] };
}

const controlsIn = (bindings: readonly Binding[]): string[] =>
  bindings.flatMap(partsOf).map(controlOf);

const usualOf = (defaults: InputMap, action: string): readonly Binding[] =>
  Object.hasOwn(defaults, action) ? defaults[action] : [];

/** Gives, for an action, the others whose defaults have a control that the player gave to this one. */
function clashFinder(map: InputMap, defaults: InputMap): (action: string) => Map<string, Binding> {
  const [inMap, inDefaults] = [slotIndex(map), slotIndex(defaults)];
  const keepersByPiece = new Map<string, string[]>();
  /** The actions that have the piece by default, and still do. Many actions may ask for one piece. */
  function keepersOf(piece: Binding): string[] {
    const key = bindingKey(piece);
    if (!keepersByPiece.has(key)) {
      const usual = new Set(inDefaults(piece).map(({ action }) => action));
      const users = usual.size > 0 ? inMap(piece).map(({ action }) => action) : [];
      keepersByPiece.set(
        key,
        users.filter((action) => usual.has(action)),
      );
    }
    return keepersByPiece.get(key)!;
  }
  return (action) => {
    const clashes = new Map<string, Binding>();
    const usual = usualOf(defaults, action);
    for (const { binding: piece } of slotsOf({ bindings: map[action] })) {
      if (!piece || usual.some((binding) => bindingsOverlap(binding, piece))) continue;
      for (const other of keepersOf(piece)) if (!clashes.has(other)) clashes.set(other, piece);
    }
    return clashes;
  };
}

export function writeBindings(
  map: InputMap,
  defaults: InputMap,
  options: OptionsByAction,
  foreign: BindingsFile<string>['foreign'],
): string {
  const sections = Object.fromEntries(
    SECTIONS.map((name) => [name, new Map(Object.entries(foreign[name] ?? {}))]),
  );
  const speller = controlSpeller();
  const customNames = new Set(foreign.customNames);
  const clashesOf = clashFinder(map, defaults);
  for (const [action, bindings] of Object.entries(map)) {
    const usual = usualOf(defaults, action);
    if (Object.hasOwn(options, action) && JSON.stringify(options[action] ?? {}) !== '{}')
      sections.options.set(action, options[action]);
    if (isSameList(bindings, usual)) continue;
    // An action that the player has emptied stays empty, whatever an update adds.
    const changes = bindings.length > 0 ? changesBetween(usual, bindings) : undefined;
    sections[changes ? 'changes' : 'actions'].set(action, changes ?? bindings);
    const shared = [...clashesOf(action).keys()];
    if (shared.length > 0) sections.shared.set(action, shared);
    // A player may bind a key that we have no name for, which must not load as a misspelling.
    for (const control of controlsIn([...bindings, ...usual]))
      if (speller.spell(control) !== control) customNames.add(control);
  }
  const filled = SECTIONS.filter((name) => name === 'actions' || sections[name].size > 0);
  return writeSettings(BINDINGS_FORMAT, VERSION, {
    ...foreign,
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
    shared: t.record(t.string, t.array(t.string)),
    customNames: t.array(t.string),
  });
  const data = readSettings(text, BINDINGS_FORMAT, VERSION, codec);
  if (!data.changes && !data.options) decodeOrThrow(t.type({ actions: byAction }), data);
  const speller = controlSpeller([
    ...(data.customNames ?? []),
    ...controlsIn(Object.values<readonly Binding[]>(defaults).flat()),
  ]);
  const names = Object.keys(defaults);
  const byLowerCase = new Map(names.map((name) => [name.toLowerCase(), name]));
  const spell = (name: string | undefined): string | undefined =>
    name === undefined || Object.hasOwn(defaults, name)
      ? name
      : byLowerCase.get(name.toLowerCase());
  const newNames = new Map(Object.entries(renamed));
  const actionOf = (name: string): string | undefined => spell(name) ?? spell(newNames.get(name));
  const saved = new Set(SECTIONS.flatMap((section) => Object.keys(data[section] ?? {})));
  const foreign: Record<string, unknown> = { ...data };
  for (const field of ['format', 'version', ...SECTIONS]) delete foreign[field];

  function keyOf(name: string, earlier: ReadonlyMap<string, unknown>): string | undefined {
    const action = actionOf(name);
    // An entry under the new name is the later one. If the old one were kept, a reset would bring it back.
    if (action === undefined || (!spell(name) && saved.has(newNames.get(name)!))) return undefined;
    return earlier.has(action) ? refuse(`${action}: the action is listed twice.`) : action;
  }

  /** Decodes a section's entries for this game's actions. The others go to `foreign`. */
  function read<T>(section: Section, entry: t.Decoder<unknown, T>): Map<A, T> {
    const entries = data[section] ?? {};
    const others = Object.entries(entries).filter(([name]) => actionOf(name) === undefined);
    if (others.length > 0) foreign[section] = Object.fromEntries(others);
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

  const unknown = [...saved].filter((name) => spell(name) === undefined && !newNames.get(name));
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
    foreign,
    ...(options.size > 0 && { options: Object.fromEntries(options) as OptionsByAction<A> }),
  };
}

export const loadedOf = <A extends string>({
  map,
  options,
  warnings,
}: BindingsFile<A>): LoadedBindings<A> => ({ map, warnings, ...(options && { options }) });

/** Today's defaults, with the player's changes. Dropped actions and new clashes are warnings. */
export const loadBindings = <A extends string>(
  text: string | Uint8Array,
  defaults: InputMapLike<A>,
  options: LoadBindingsOptions = {},
): Result<LoadedBindings<A>> => {
  const map = toInputMap(defaults, 'loadBindings');
  return attempt(() => loadedOf(readBindings(text, map, options)));
};
