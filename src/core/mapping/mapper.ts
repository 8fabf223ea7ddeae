import { bindingKey } from '../bindings/bindings.js';
import type { InputMap } from '../bindings/input-map.js';
import type { Level } from '../bindings/shaping.js';
import { isPosition, sourcesOf } from '../controls/control-kind.js';
import { isDown } from '../controls/controls.js';
import type { CancelReason, RawInput } from '../events/events.js';
import { check } from '../support/check.js';
import { entriesOf, table, type Memo } from '../support/table.js';
import { BindingReader } from './binding-reader.js';
import { subsetsOf, suppress, type Subset } from './chord-subsets.js';
import {
  flipKey,
  newAction,
  report,
  takeShortcut,
  valueEvent,
  type Action,
  type Output,
  type Shortcut,
} from './mapped-action.js';
import type { Cell, PartReader } from './part-reader.js';

/** Everything that an event of one control can touch, so that it never searches the map. */
interface Route<A extends string> {
  readonly mapper: Mapper<A>;
  readonly isPosition: boolean;
  readonly cells: Cell[];
  parts: PartReader[];
  bindings: BindingReader[];
  chords: [chord: BindingReader, subsets: Subset[]][];
  actions: Action<A>[];
  shortcut: Shortcut<A> | undefined;
}

function newRoute<A extends string>(mapper: Mapper<A>, control: string): Route<A> {
  check(!!control, 'bind: each event', 'raw input', 'without a control, as on a tape of actions');
  return {
    mapper,
    isPosition: isPosition(control),
    cells: [],
    parts: [],
    bindings: [],
    chords: [],
    actions: [],
    shortcut: undefined,
  };
}

function addTo<Key, Item>(sets: Map<Key, Set<Item>>, key: Key, item: Item): void {
  sets.set(key, (sets.get(key) ?? new Set<Item>()).add(item));
}

/** The state machine behind `bind`: raw input in, changes of action values out. */
export class Mapper<A extends string> {
  private readonly routes = table<Route<A>>();
  private actions = new Map<A, Action<A>>();
  /** Numbers the events. Order is all that bindings need to know of time. */
  private now = 1;
  private oldPads: Set<string> | undefined = undefined;
  private readonly motion: Level = { value: 0, x: 0, y: 0, planar: false };

  constructor(
    private readonly outputOf: (action: A) => Output<A>,
    private readonly suppressesSubsets: boolean,
  ) {}

  /** Bindings that the new map keeps carry on undisturbed. */
  setMap(map: InputMap<A>): void {
    const previous = this.actions;
    this.actions = new Map();
    for (const route of entriesOf(this.routes)) {
      Object.assign(route, {
        parts: [],
        bindings: [],
        chords: [],
        actions: [],
        shortcut: undefined,
      });
    }
    for (const name of Object.keys(map) as A[]) {
      const action = previous.get(name) ?? newAction(name, this.outputOf(name));
      previous.delete(name);
      const keys = map[name].map(bindingKey);
      action.bindings = keys.map(
        (key, index) =>
          action.bindings[action.keys.indexOf(key)] ??
          new BindingReader(map[name][index], this.now),
      );
      action.keys = keys;
      this.actions.set(name, action);
      for (const binding of action.bindings) this.connect(binding);
    }
    this.indexActions();
    for (const dropped of previous.values()) dropped.bindings = [];
    for (const action of [...previous.values(), ...this.actions.values()]) {
      report(action, 'rebind');
    }
  }

  /** Each action, with its level and the output that `outputOf` gave for it. */
  all(): Iterable<Readonly<Action<A>>> {
    return this.actions.values();
  }

  /** `memo` is an object that the caller keeps for this control, which spares a lookup by name. */
  input(event: RawInput, memo?: Memo): void {
    let route = memo?.note as Route<A> | undefined;
    if (route?.mapper !== this) {
      route = this.routeOf(event.control);
      if (memo) memo.note = route;
    }
    const { shortcut } = route;
    const isDirect = shortcut?.cell.device === event.device;
    if (isDirect && flipKey(shortcut, event, ++this.now)) return;
    const { value, x, y = 0, cancelled } = event;
    if (!Number.isFinite(value + (x ?? 0) + y)) return;
    const level = event.delta ? this.motion : isDirect ? shortcut.cell : this.cellOf(route, event);
    level.value = route.isPosition ? 0 : value;
    level.x = x ?? 0;
    level.y = y;
    level.planar = x !== undefined;
    if (event.delta) return this.reportMotion(route);
    const now = ++this.now;
    const cell = level as Cell;
    cell.downAt = isDown(cell.value, cell.downAt > 0) ? cell.downAt || now : 0;
    if (isDirect && !cancelled && takeShortcut(shortcut, now)) return;
    cell.hasOldRules = this.hasOldRules(event);
    this.update(route, cancelled);
  }

  /** An operator such as `calibrate` makes events anew, so a pad's connection speaks for them too. */
  private hasOldRules({ device, control, rules }: RawInput): boolean {
    if (control === 'PadConnected') {
      if (rules === undefined) this.oldPads?.delete(device);
      else (this.oldPads ??= new Set()).add(device);
    }
    return rules !== undefined || !!this.oldPads?.has(device);
  }

  private update(route: Route<A>, cancelled: CancelReason | undefined): void {
    const { now } = this;
    const { cells, bindings, chords, actions } = route;
    for (let index = 0; index < bindings.length; index++) {
      if (cancelled) bindings[index].cancel(now);
      bindings[index].read(now);
    }
    for (let index = 0; index < chords.length; index++) {
      if (chords[index][0].value) suppress(chords[index][1], now);
    }
    const isPlain = bindings.length === 1 && bindings[0].isPlain && cells.length === 1;
    route.shortcut = isPlain
      ? (route.shortcut ?? { cell: cells[0], binding: bindings[0], action: actions[0] })
      : undefined;
    for (let index = 0; index < actions.length; index++) report(actions[index], cancelled);
  }

  private routeOf(control: string): Route<A> {
    return (this.routes[control] ??= newRoute(this, control));
  }

  private routesOf({ parts }: Pick<BindingReader, 'parts'>): Route<A>[] {
    const controls = new Set(parts.flatMap((part) => sourcesOf(part.control)));
    return [...controls].map((control) => this.routeOf(control));
  }

  private cellOf({ cells, parts }: Route<A>, { device }: RawInput): Cell {
    for (let index = 0; index < cells.length; index++) {
      if (cells[index].device === device) return cells[index];
    }
    const cell = { device, value: 0, x: 0, y: 0, planar: false, downAt: 0, hasOldRules: false };
    cells.push(cell);
    for (const part of parts) part.cells.push(cell);
    return cell;
  }

  private connect(binding: BindingReader): void {
    for (const part of binding.parts) {
      const routes = sourcesOf(part.control).map((control) => this.routeOf(control));
      part.cells = routes.flatMap((route) => route.cells);
      for (const route of routes) route.parts.push(part);
    }
    for (const route of this.routesOf(binding)) route.bindings.push(binding);
    binding.read(this.now);
  }

  /** Lists, in the map's order, the actions that each control can change, by way of a chord too. */
  private indexActions(): void {
    const suppressors = this.suppressesSubsets ? this.indexChords() : undefined;
    for (const action of this.actions.values()) {
      const routes = action.bindings.flatMap((binding) => [
        ...this.routesOf(binding),
        ...(suppressors?.get(binding) ?? []),
      ]);
      for (const route of new Set(routes)) route.actions.push(action);
    }
  }

  /** Gives each chord its subsets, and returns the routes whose events can silence each of those. */
  private indexChords(): Map<BindingReader, Set<Route<A>>> {
    const bindings = [...this.actions.values()].flatMap((action) => action.bindings);
    const candidates = new Map<Route<A>, Set<BindingReader>>();
    const useOf = ({ control }: PartReader): number => this.routeOf(control).bindings.length;
    for (const binding of bindings) {
      // A chord is a subset only with all its parts. Listing it under the rarest keeps many Ctrl chords linear.
      const { parts, type } = binding;
      const listed =
        type === 'chord' ? [parts.reduce((a, b) => (useOf(b) < useOf(a) ? b : a))] : parts;
      for (const route of this.routesOf({ parts: listed })) addTo(candidates, route, binding);
    }
    const suppressors = new Map<BindingReader, Set<Route<A>>>();
    for (const chord of bindings.filter(({ type }) => type === 'chord')) {
      const routes = this.routesOf(chord);
      const subsets = subsetsOf(
        chord,
        new Set(routes.flatMap((route) => [...(candidates.get(route) ?? [])])),
      );
      for (const route of routes) route.chords.push([chord, subsets]);
      for (const [binding] of subsets) {
        binding.isPlain = false;
        for (const route of routes) addTo(suppressors, binding, route);
      }
    }
    return suppressors;
  }

  private reportMotion(route: Route<A>): void {
    const { motion } = this;
    const { value, x, y } = motion;
    for (const action of route.actions) {
      for (const binding of action.bindings) {
        if (!passesMotion(route, binding)) continue;
        binding.shape?.(motion);
        const event = valueEvent(action.name, motion);
        event.delta = true;
        motion.value = value;
        motion.x = x;
        motion.y = y;
        action.out.next(event);
        break;
      }
    }
  }
}

function passesMotion<A extends string>(route: Route<A>, binding: BindingReader): boolean {
  if (!route.bindings.includes(binding) || !binding.isArmed()) return false;
  for (const [chord, subsets] of route.chords) {
    if (chord.isArmed()) for (const [subset] of subsets) if (subset === binding) return false;
  }
  return true;
}
