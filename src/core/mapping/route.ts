import type { Level } from '../bindings/shaping.js';
import { isPosition } from '../controls/control-kind.js';
import type { CancelReason, RawInput } from '../events/events.js';
import { copyLevel, type BindingReader } from './binding-reader.js';
import { isActive, type MappedAction } from './mapped-action.js';
import type { Cell, PartReader } from './part-reader.js';

/** Everything that an event of one control can touch in one run, so that it never searches the map. */
export class Route {
  readonly isPosition: boolean;
  readonly cells: RoutedCell[] = [];
  bindings: BindingReader[] = [];
  chords: [chord: BindingReader, subsets: [binding: BindingReader, part: PartReader][]][] = [];
  actions: MappedAction[] = [];
  /** It has one binding, which reads the control as it is sent, and which no chord suppresses. */
  isPlain = false;

  constructor(readonly control: string) {
    this.isPosition = isPosition(control);
  }

  add(cell: RoutedCell): void {
    this.endFastPath();
    this.cells.push(cell);
    for (const { parts } of this.bindings)
      for (const part of parts)
        if (part.compiled.sources.includes(this.control)) part.cells.push(cell);
  }

  endFastPath(): void {
    for (const cell of this.cells) cell.binding = cell.action = undefined;
  }

  /** Follows a change of one of the cells. */
  update(now: number, cancelled?: CancelReason): void {
    const { cells, bindings, chords, actions } = this;
    for (let index = 0; index < bindings.length; index++) {
      if (cancelled) bindings[index].cancel(now);
      bindings[index].read(now);
    }
    for (let index = 0; index < chords.length; index++) {
      if (chords[index][0].value)
        for (const [binding, part] of chords[index][1]) binding.suppress(part, now);
    }
    if (this.isPlain && cells.length === 1) {
      cells[0].binding = bindings[0];
      cells[0].action = actions[0];
    }
    for (let index = 0; index < actions.length; index++) actions[index].report(cancelled);
  }

  reportMotion(motion: Level): void {
    const { value, x, y } = motion;
    for (const action of this.actions) {
      for (const binding of action.bindings) {
        if (!this.passesMotion(binding)) continue;
        binding.shape?.(motion);
        action.emit(motion, undefined, true);
        motion.value = value;
        motion.x = x;
        motion.y = y;
        break;
      }
    }
  }

  private passesMotion(binding: BindingReader): boolean {
    if (!this.bindings.includes(binding) || !binding.isArmed()) return false;
    for (const [chord, subsets] of this.chords) {
      if (chord.isArmed()) for (const [subset] of subsets) if (subset === binding) return false;
    }
    return true;
  }
}

/**
 * Where an event enters a mapper. Most controls have one plain binding and one device. Their cell
 * holds that `binding` and its `action`, since skipping the route's lists halves the time.
 */
export class RoutedCell implements Cell {
  binding: BindingReader | undefined = undefined;
  action: MappedAction | undefined = undefined;
  value = 0;
  downAt = 0;
  x = 0;
  y = 0;
  planar = false;
  hasOldRules = false;

  /** `sibling` is the same control on another device. */
  constructor(
    readonly mapper: object,
    readonly device: string,
    readonly route: Route,
    readonly sibling: RoutedCell | undefined,
  ) {}

  /** Returns false where another binding holds the action, or the control waits for a fresh press. */
  tryFastPath(now: number): boolean {
    const { binding, action, downAt } = this;
    if (binding === undefined || action === undefined) return false;
    if (action.active !== undefined && action.active !== binding) return false;
    if (downAt && downAt < now && downAt <= binding.parts[0].mutedUpTo) return false;
    copyLevel(binding, this);
    binding.shape?.(binding);
    action.active = isActive(binding) ? binding : undefined;
    action.moveTo(action.active);
    return true;
  }

  /** A key takes its action from rest to 1, or back. Without this path a key event costs a fifth more. */
  tryKeyPath(event: RawInput, now: number): boolean {
    const { binding, action } = this;
    if (binding === undefined || action === undefined) return false;
    const { value } = event;
    const flips =
      value === 1
        ? !this.downAt && action.active === undefined
        : value === 0 && action.active === binding;
    if (!flips || binding.shape || action.planar) return false;
    if (event.x !== undefined || event.cancelled || event.delta) return false;
    this.downAt = value && now;
    this.value = binding.value = action.value = value;
    action.active = value ? binding : undefined;
    action.emitKey(value);
    return true;
  }
}
