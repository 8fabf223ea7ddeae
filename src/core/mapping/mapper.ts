import type { InputMap } from '../bindings/input-map.js';
import type { Level } from '../bindings/shaping.js';
import { isDown } from '../controls/controls.js';
import type { RawInput } from '../events/events.js';
import { check } from '../support/check.js';
import { entriesOf, table, type Memo, type Table } from '../support/table.js';
import { BindingReader } from './binding-reader.js';
import type { CompiledBinding } from './compiled-binding.js';
import { compiledMap, noUses, type CompiledMap } from './compiled-map.js';
import type { MappedAction } from './mapped-action.js';
import { Route, RoutedCell } from './route.js';

/**
 * The state machine behind `bind`: raw input in, changes of action values out. An action gets its
 * state at the first event that can touch it, so a short run pays for no more than it uses.
 */
export class Mapper<A extends string, Action extends MappedAction<A> = MappedAction<A>> {
  map: CompiledMap | undefined = undefined;
  /** By control, the cell of the latest device to have it. */
  private readonly cells = table<RoutedCell>();
  private readonly actions = new Map<string, Action>();
  /** Numbers the events. Order is all that bindings need to know of time. */
  private now = 1;
  /** Whether each pad was connected by an old recording. */
  private oldPads: Table<boolean> | undefined = undefined;
  private readonly motion: Level = { value: 0, x: 0, y: 0, planar: false };

  constructor(
    private readonly newAction: (name: A) => Action,
    private readonly suppressSubsets: boolean,
  ) {}

  /** Bindings that the new map keeps carry on undisturbed. */
  setMap(map: InputMap<A>): void {
    const compiled = compiledMap(map, this.suppressSubsets);
    const dropped = this.all().filter(({ name }) => !compiled.actions.has(name));
    this.map = compiled;
    for (const { name } of dropped) this.actions.delete(name);
    for (const action of this.actions.values()) this.bind(action);
    // Callers cache cells, which also keep what is held, so their routes are changed in place.
    for (const { route } of entriesOf(this.cells)) this.link(route);
    const actions = this.all();
    for (const action of actions) for (const binding of action.bindings) binding.read(this.now);
    for (const action of dropped) action.bindings = [];
    for (const action of [...dropped, ...actions]) action.report('rebind');
  }

  /** The actions that have a state, in the map's order. The others are at rest. */
  all(): Action[] {
    const actions: Action[] = [];
    for (const name of this.map?.actions.keys() ?? [])
      if (this.actions.has(name)) actions.push(this.actions.get(name)!);
    return actions;
  }

  /** `memo` is an object that the caller keeps for this control of this device, to cache its cell. */
  input(event: RawInput, memo?: Memo): void {
    let cell = memo?.note as RoutedCell | undefined;
    if (cell === undefined || cell.mapper !== this) {
      cell = this.cellOf(event);
      if (memo !== undefined) memo.note = cell;
    }
    const now = ++this.now;
    if (!cell.tryKeyPath(event, now)) this.setLevel(cell, event, now);
  }

  private setLevel(cell: RoutedCell, event: RawInput, now: number): void {
    const { value, x, y = 0, cancelled } = event;
    if (!Number.isFinite(value + (x ?? 0) + y)) return;
    const { route } = cell;
    const level = event.delta ? this.motion : cell;
    level.value = route.isPosition ? 0 : value;
    level.x = x ?? 0;
    level.y = y;
    level.planar = x !== undefined;
    if (event.delta) return route.reportMotion(level);
    cell.downAt = isDown(cell.value, cell.downAt > 0) ? cell.downAt || now : 0;
    if (!cancelled && cell.tryFastPath(now)) return;
    cell.hasOldRules = this.hasOldRules(event);
    route.update(now, cancelled);
  }

  /** An operator such as `calibrate` copies events without `rules`, so a pad's connection counts too. */
  private hasOldRules({ device, control, rules }: RawInput): boolean {
    if (control === 'PadConnected') (this.oldPads ??= table())[device] = rules !== undefined;
    return rules !== undefined || !!this.oldPads?.[device];
  }

  private cellOf({ device, control }: RawInput): RoutedCell {
    for (let cell = this.cells[control]; cell !== undefined; cell = cell.sibling)
      if (cell.device === device) return cell;
    return this.addCell(device, control);
  }

  private addCell(device: string, control: string): RoutedCell {
    check(
      !!control,
      'bind: each event',
      'raw input',
      'without a control, as on a tape of actions, or after assignPlayers without perPlayer',
    );
    const sibling = this.cells[control];
    const route = sibling?.route ?? this.link(new Route(control));
    const cell = (this.cells[control] = new RoutedCell(this, device, route, sibling));
    route.add(cell);
    return cell;
  }

  /** Gives the route what the map says of its control. */
  private link(route: Route): Route {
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
    route.endFastPath();
    return route;
  }

  private actionOf(name: string): Action {
    let action = this.actions.get(name);
    if (!action) {
      this.actions.set(name, (action = this.newAction(name as A)));
      this.bind(action);
    }
    return action;
  }

  /** Gives the action the map's bindings, and those the cells of their controls. */
  private bind(action: Action): void {
    action.bindings = this.map!.actions.get(action.name)!.map((compiled) => {
      const kept = action.bindings.find(({ key }) => key === compiled.key);
      const binding = kept ?? new BindingReader(compiled, this.now);
      for (const part of binding.parts) {
        part.cells = [];
        for (const control of part.compiled.sources)
          part.cells.push(...(this.cells[control]?.route.cells ?? []));
      }
      return binding;
    });
  }
}
