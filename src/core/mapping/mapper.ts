import { bindingKey } from '../bindings/bindings.js';
import type { InputMap } from '../bindings/input-map.js';
import type { Level } from '../bindings/shaping.js';
import { isPosition } from '../controls/control-kind.js';
import { isDown } from '../controls/controls.js';
import type { CancelReason, RawInput } from '../events/events.js';
import { check } from '../support/check.js';
import { entriesOf, table, type Memo, type Table } from '../support/table.js';
import { BindingReader } from './binding-reader.js';
import { subsetsOf, suppress, type Subset } from './chord-subsets.js';
import {
  tryKeyPath,
  newAction,
  report,
  tryFastPath,
  valueEvent,
  type Action,
  type Output,
  type FastPath,
} from './mapped-action.js';
import type { Cell, PartReader } from './part-reader.js';

/** Everything that an event of one control can touch, so that it never searches the map. */
interface Route<A extends string> {
  readonly mapper: Mapper<A>;
  readonly isPosition: boolean;
  readonly cells: Cell[];
  parts: PartReader[];
  bindings: BindingReader[];
  /** The bindings that a chord with this control checks for being its subsets. */
  candidates: BindingReader[];
  chords: [chord: BindingReader, subsets: Subset[]][];
  actions: Action<A>[];
  fastPath: FastPath<A> | undefined;
}

/** The state machine behind `bind`: raw input in, changes of action values out. */
export class Mapper<A extends string> {
  private readonly routes = table<Route<A>>();
  private actions = new Map<A, Action<A>>();
  /** Numbers the events. Order is all that bindings need to know of time. */
  private now = 1;
  /** Whether each pad was connected by an old recording. */
  private oldPads: Table<boolean> | undefined = undefined;
  private readonly motion: Level = { value: 0, x: 0, y: 0, planar: false };

  constructor(
    private readonly outputOf: (action: A) => Output<A>,
    private readonly suppressSubsets: boolean,
  ) {}

  /** Bindings that the new map keeps carry on undisturbed. */
  setMap(map: InputMap<A>): void {
    const previous = this.actions;
    this.actions = new Map();
    // Callers cache routes, so these are emptied in place. Their cells keep what is held.
    for (const route of entriesOf(this.routes)) {
      Object.assign(route, { parts: [], bindings: [], candidates: [], chords: [], actions: [] });
      route.fastPath = undefined;
    }
    for (const name of Object.keys(map) as A[]) {
      const action = previous.get(name) ?? newAction(name, this.outputOf(name));
      previous.delete(name);
      action.bindings = map[name].map((binding) => {
        const key = bindingKey(binding);
        const kept = action.bindings.find((old) => old.key === key);
        return kept ?? new BindingReader(binding, key, this.now);
      });
      this.actions.set(name, action);
    }
    const actions = [...this.actions.values()];
    indexActions(actions, (control) => this.routeOf(control), this.suppressSubsets);
    for (const action of actions) for (const binding of action.bindings) binding.read(this.now);
    for (const dropped of previous.values()) dropped.bindings = [];
    for (const action of [...previous.values(), ...actions]) report(action, 'rebind');
  }

  /** Each action, with its level and the output that `outputOf` gave for it. */
  all(): Iterable<Readonly<Action<A>>> {
    return this.actions.values();
  }

  /** `memo` is an object that the caller keeps for this control, to cache its route. */
  input(event: RawInput, memo?: Memo): void {
    let route = memo?.note as Route<A> | undefined;
    if (route?.mapper !== this) {
      route = this.routeOf(event.control);
      if (memo) memo.note = route;
    }
    const { fastPath } = route;
    const hasFastPath = fastPath?.cell.device === event.device;
    if (hasFastPath && tryKeyPath(fastPath, event, ++this.now)) return;
    const { value, x, y = 0, cancelled } = event;
    if (!Number.isFinite(value + (x ?? 0) + y)) return;
    const level = event.delta ? this.motion : hasFastPath ? fastPath.cell : cellOf(route, event);
    level.value = route.isPosition ? 0 : value;
    level.x = x ?? 0;
    level.y = y;
    level.planar = x !== undefined;
    if (event.delta) return reportMotion(route, level);
    const now = ++this.now;
    const cell = level as Cell;
    cell.downAt = isDown(cell.value, cell.downAt > 0) ? cell.downAt || now : 0;
    if (hasFastPath && !cancelled && tryFastPath(fastPath, now)) return;
    cell.hasOldRules = this.hasOldRules(event);
    update(route, now, cancelled);
  }

  /**
   * An operator such as `calibrate` copies events without `rules`, so a pad's connection counts too.
   * Written inside `input`, this slows a key event by a twentieth.
   */
  private hasOldRules({ device, control, rules }: RawInput): boolean {
    if (control === 'PadConnected') (this.oldPads ??= table())[device] = rules !== undefined;
    return rules !== undefined || !!this.oldPads?.[device];
  }

  private routeOf(control: string): Route<A> {
    return (this.routes[control] ??= newRoute(this, control));
  }
}

function newRoute<A extends string>(mapper: Mapper<A>, control: string): Route<A> {
  check(
    !!control,
    'bind: each event',
    'raw input',
    'without a control, as on a tape of actions, or after assignPlayers without perPlayer',
  );
  return {
    mapper,
    isPosition: isPosition(control),
    cells: [],
    parts: [],
    bindings: [],
    candidates: [],
    chords: [],
    actions: [],
    fastPath: undefined,
  };
}

/** Lists on each route the parts, bindings, chords and actions that it affects, in the map's order. */
function indexActions<A extends string>(
  actions: readonly Action<A>[],
  routeOf: (control: string) => Route<A>,
  suppressSubsets: boolean,
): void {
  const routesOf = (parts: readonly PartReader[]): Route<A>[] => [
    ...new Set(parts.flatMap((part) => part.sources.map(routeOf))),
  ];
  const bindings = actions.flatMap((action) => action.bindings);
  for (const binding of bindings) {
    for (const part of binding.parts) {
      const routes = part.sources.map(routeOf);
      part.cells = routes.flatMap((route) => route.cells);
      for (const route of routes) route.parts.push(part);
    }
    for (const route of routesOf(binding.parts)) route.bindings.push(binding);
  }

  // A chord is a subset only with all its parts. Listing it under the rarest keeps many Ctrl chords linear.
  const usesOf = (part: PartReader): number => routeOf(part.control).bindings.length;
  for (const binding of bindings) {
    const rarest = binding.parts.reduce((a, b) => (usesOf(b) < usesOf(a) ? b : a));
    const listed = binding.type === 'chord' ? [rarest] : binding.parts;
    for (const route of routesOf(listed)) route.candidates.push(binding);
  }

  /** The routes that can change each binding: its own, and those of the chords that suppress it. */
  const affecting = new Map(bindings.map((binding) => [binding, routesOf(binding.parts)]));
  for (const chord of bindings) {
    if (chord.type !== 'chord' || !suppressSubsets) continue;
    const routes = routesOf(chord.parts);
    const subsets = subsetsOf(chord, new Set(routes.flatMap((route) => route.candidates)));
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
  route.fastPath = isPlain
    ? (route.fastPath ?? { cell: cells[0], binding: bindings[0], action: actions[0] })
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
