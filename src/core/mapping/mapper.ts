import type { InputMap } from '../bindings/input-map.js';
import type { Level } from '../bindings/shaping.js';
import { isPosition } from '../controls/control-kind.js';
import { isDown } from '../controls/controls.js';
import type { CancelReason, RawInput } from '../events/events.js';
import { check } from '../support/check.js';
import { entriesOf, table, type Memo, type Table } from '../support/table.js';
import { BindingReader } from './binding-reader.js';
import type { CompiledBinding } from './compiled-binding.js';
import { compiledMap, noUses, type CompiledMap } from './compiled-map.js';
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

/** One control's `ControlUses` in this run, so that an event never searches the map. */
interface Route<A extends string> {
  readonly mapper: Mapper<A>;
  readonly control: string;
  readonly isPosition: boolean;
  readonly cells: Cell[];
  bindings: BindingReader[];
  chords: [chord: BindingReader, subsets: [binding: BindingReader, part: PartReader][]][];
  actions: Action<A>[];
  /** Allows the fast path: it has one binding, which reads it as it is sent and no chord suppresses. */
  isPlain: boolean;
  fastPath: FastPath<A> | undefined;
}

/**
 * The state machine behind `bind`: raw input in, changes of action values out. An action gets its
 * state at the first event that can touch it, so a short run pays for no more than it uses.
 */
export class Mapper<A extends string> {
  private readonly routes = table<Route<A>>();
  map: CompiledMap | undefined = undefined;
  private readonly actions = new Map<string, Action<A>>();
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
    const compiled = compiledMap(map, this.suppressSubsets);
    const dropped = this.all().filter(({ name }) => !compiled.actions.has(name));
    this.map = compiled;
    for (const { name } of dropped) this.actions.delete(name);
    for (const action of this.actions.values()) this.bind(action);
    // Callers cache routes, so these are changed in place. Their cells keep what is held.
    for (const route of entriesOf(this.routes)) this.link(route);
    const actions = this.all();
    for (const action of actions) for (const binding of action.bindings) binding.read(this.now);
    for (const action of dropped) action.bindings = [];
    for (const action of [...dropped, ...actions]) report(action, 'rebind');
  }

  /** The actions that have a state, in the map's order. The others are at rest. */
  all(): Action<A>[] {
    const actions: Action<A>[] = [];
    for (const name of this.map?.actions.keys() ?? [])
      if (this.actions.has(name)) actions.push(this.actions.get(name)!);
    return actions;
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
    return (this.routes[control] ??= this.link(newRoute(this, control)));
  }

  private link(route: Route<A>): Route<A> {
    const { map } = this;
    const { bindings, chords, actions } = map?.uses.get(route.control) ?? noUses();
    const readerOf = ({ action, index }: CompiledBinding): BindingReader =>
      this.actionOf(action).bindings[index];
    route.bindings = bindings.map(readerOf);
    route.chords = chords.map(([chord, subsets]) => [
      readerOf(chord),
      subsets.map(([subset, part]) => [readerOf(subset), readerOf(subset).parts[part]]),
    ]);
    route.actions = actions.map((name) => this.actionOf(name));
    route.isPlain = bindings.length === 1 && bindings[0].isDirect && !map!.subsets.has(bindings[0]);
    route.fastPath = undefined;
    return route;
  }

  private actionOf(name: string): Action<A> {
    let action = this.actions.get(name);
    if (!action) {
      this.actions.set(name, (action = newAction(name as A, this.outputOf(name as A))));
      this.bind(action);
    }
    return action;
  }

  /** Gives the action the map's bindings, and those the cells of their controls. */
  private bind(action: Action<A>): void {
    action.bindings = this.map!.actions.get(action.name)!.map((compiled) => {
      const kept = action.bindings.find(({ key }) => key === compiled.key);
      const binding = kept ?? new BindingReader(compiled, this.now);
      for (const part of binding.parts) {
        part.cells = [];
        for (const control of part.compiled.sources)
          part.cells.push(...(this.routes[control]?.cells ?? []));
      }
      return binding;
    });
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
    control,
    isPosition: isPosition(control),
    cells: [],
    bindings: [],
    chords: [],
    actions: [],
    isPlain: false,
    fastPath: undefined,
  };
}

function cellOf<A extends string>(
  { cells, bindings }: Route<A>,
  { device, control }: RawInput,
): Cell {
  for (let index = 0; index < cells.length; index++) {
    if (cells[index].device === device) return cells[index];
  }
  const cell = { device, value: 0, x: 0, y: 0, planar: false, downAt: 0, hasOldRules: false };
  cells.push(cell);
  for (const { parts } of bindings)
    for (const part of parts) if (part.compiled.sources.includes(control)) part.cells.push(cell);
  return cell;
}

function update<A extends string>(route: Route<A>, now: number, cancelled?: CancelReason): void {
  const { cells, bindings, chords, actions } = route;
  for (let index = 0; index < bindings.length; index++) {
    if (cancelled) bindings[index].cancel(now);
    bindings[index].read(now);
  }
  for (let index = 0; index < chords.length; index++) {
    if (chords[index][0].value)
      for (const [binding, part] of chords[index][1]) binding.suppress(part, now);
  }
  const isPlain = route.isPlain && cells.length === 1;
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
