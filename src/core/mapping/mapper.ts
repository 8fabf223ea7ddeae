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

/** The state machine behind `bind`: raw input in, changes of action values out. */
export class Mapper<A extends string> {
  private readonly routes = table<Route<A>>();
  private actions = new Map<A, Action<A>>();
  /** Numbers the events. Order is all that bindings need to know of time. */
  private now = 1;
  /** Whether each pad was connected by an old recording. */
  private readonly oldPads = table<boolean>();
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
      route.parts = [];
      route.bindings = [];
      route.chords = [];
      route.actions = [];
      route.shortcut = undefined;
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
    }
    const actions = [...this.actions.values()];
    indexActions(actions, (control) => this.routeOf(control), this.suppressesSubsets);
    for (const action of actions) for (const binding of action.bindings) binding.read(this.now);
    for (const dropped of previous.values()) dropped.bindings = [];
    for (const action of [...previous.values(), ...actions]) report(action, 'rebind');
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
    const level = event.delta ? this.motion : isDirect ? shortcut.cell : cellOf(route, event);
    level.value = route.isPosition ? 0 : value;
    level.x = x ?? 0;
    level.y = y;
    level.planar = x !== undefined;
    if (event.delta) return reportMotion(route, level);
    const now = ++this.now;
    const cell = level as Cell;
    cell.downAt = isDown(cell.value, cell.downAt > 0) ? cell.downAt || now : 0;
    if (isDirect && !cancelled && takeShortcut(shortcut, now)) return;
    // An operator such as `calibrate` copies events without `rules`, so a pad's connection counts too.
    const isOld = event.rules !== undefined;
    if (event.control === 'PadConnected') this.oldPads[event.device] = isOld;
    cell.hasOldRules = isOld || !!this.oldPads[event.device];
    update(route, now, cancelled);
  }

  private routeOf(control: string): Route<A> {
    return (this.routes[control] ??= newRoute(this, control));
  }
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

/** Lists on each route the parts, bindings, chords and actions that it affects, in the map's order. */
function indexActions<A extends string>(
  actions: readonly Action<A>[],
  routeOf: (control: string) => Route<A>,
  suppressesSubsets: boolean,
): void {
  const routesOf = (parts: readonly PartReader[]): Route<A>[] => [
    ...new Set(parts.flatMap((part) => sourcesOf(part.control).map(routeOf))),
  ];
  const bindings = actions.flatMap((action) => action.bindings);
  for (const binding of bindings) {
    for (const part of binding.parts) {
      part.cells = routesOf([part]).flatMap((route) => route.cells);
      for (const route of routesOf([part])) route.parts.push(part);
    }
    for (const route of routesOf(binding.parts)) route.bindings.push(binding);
  }

  // A chord is a subset only with all its parts. Listing it under the rarest keeps many Ctrl chords linear.
  const candidates = new Map<Route<A>, Set<BindingReader>>();
  const usesOf = ({ control }: PartReader): number => routeOf(control).bindings.length;
  for (const binding of bindings) {
    const rarest = binding.parts.reduce((a, b) => (usesOf(b) < usesOf(a) ? b : a));
    for (const route of routesOf(binding.type === 'chord' ? [rarest] : binding.parts))
      candidates.set(route, (candidates.get(route) ?? new Set<BindingReader>()).add(binding));
  }

  /** The routes that can change each binding: its own, and those of the chords that suppress it. */
  const affecting = new Map(bindings.map((binding) => [binding, routesOf(binding.parts)]));
  for (const chord of bindings.filter(({ type }) => type === 'chord' && suppressesSubsets)) {
    const routes = routesOf(chord.parts);
    const neighbours = new Set(routes.flatMap((route) => [...(candidates.get(route) ?? [])]));
    const subsets = subsetsOf(chord, neighbours);
    for (const route of routes) route.chords.push([chord, subsets]);
    for (const [binding] of subsets) {
      binding.isPlain = false;
      affecting.get(binding)!.push(...routes);
    }
  }
  for (const action of actions) {
    const routes = action.bindings.flatMap((binding) => affecting.get(binding)!);
    for (const route of new Set(routes)) route.actions.push(action);
  }
}

function cellOf<A extends string>({ cells, parts }: Route<A>, { device }: RawInput): Cell {
  for (let index = 0; index < cells.length; index++) {
    if (cells[index].device === device) return cells[index];
  }
  const cell = { device, value: 0, x: 0, y: 0, planar: false, downAt: 0, hasOldRules: false };
  cells.push(cell);
  for (const part of parts) part.cells.push(cell);
  return cell;
}

function update<A extends string>(route: Route<A>, now: number, cancelled?: CancelReason): void {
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

function reportMotion<A extends string>(route: Route<A>, motion: Level): void {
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

function passesMotion<A extends string>(route: Route<A>, binding: BindingReader): boolean {
  if (!route.bindings.includes(binding) || !binding.isArmed()) return false;
  for (const [chord, subsets] of route.chords) {
    if (chord.isArmed()) for (const [subset] of subsets) if (subset === binding) return false;
  }
  return true;
}
