import type { InputMap } from '../bindings/input-map.js';
import type { PressPoints, PressPointsOf } from '../bindings/press-points.js';
import type { Level } from '../bindings/shaping.js';
import type { ActionEvent, CancelReason, Mutable, RawInput } from '../events/events.js';
import type { Levels } from '../frames/levels.js';
import type { CompiledBinding } from '../mapping/compiled-binding.js';
import { detectKeyEdge, phaseOf, type Edges } from '../mapping/edge-detector.js';
import { MappedAction } from '../mapping/mapped-action.js';
import { Mapper } from '../mapping/mapper.js';
import type { Memo } from '../support/table.js';
import { ClaimSet, type FixedClaim } from './claim-set.js';
import type { RoutedLayer } from './router.js';

/** What a layer binds, and how it stands to the others. */
export interface LayerSpec {
  readonly name: string;
  readonly priority: number;
  /** Undefined claims everything. */
  readonly claims: readonly FixedClaim[] | undefined;
  readonly observes: boolean;
  readonly resume: boolean | readonly FixedClaim[];
  /** Undefined where the inspector was not told what the layer binds. */
  readonly map: InputMap | undefined;
  readonly suppressSubsets: boolean;
}

/** Gets a layer's action events. It may cache a value on the action, to save a lookup. */
export interface ActionSink<Note = unknown> {
  emit(event: ActionEvent, action: Memo<Note>): void;
}

/** One object an action, and no closures: a key's time goes on fetching objects, not on logic. */
class LayerAction extends MappedAction implements Edges<string> {
  isPressed = false;
  press: ActionEvent | undefined = undefined;
  release: ActionEvent | undefined = undefined;
  note: unknown = undefined;

  constructor(
    name: string,
    readonly points: Required<PressPoints>,
    private readonly sink: ActionSink,
  ) {
    super(name);
  }

  emit(level: Level, cancelled: CancelReason | undefined, delta?: true): void {
    const { name: action } = this;
    const value = level.value + 0;
    const phase = delta ? 'change' : phaseOf(this, value, cancelled);
    const event: Mutable<ActionEvent> = level.planar
      ? { action, phase, value, x: level.x + 0, y: level.y + 0 }
      : { action, phase, value };
    if (delta) event.delta = delta;
    if (cancelled) event.cancelled = cancelled;
    this.sink.emit(event, this);
  }

  emitKey(value: number): void {
    this.sink.emit(detectKeyEdge(this, value), this);
  }
}

/**
 * The state machines of `bind` and `threshold` as one routed layer. They are joined directly,
 * because a stage between the two would cost more than they do.
 */
export class ActionLayer implements RoutedLayer {
  priority = 0;
  observes = false;
  shares = false;
  resume: boolean | ClaimSet = false;
  claims: ClaimSet | undefined;
  readonly input = this;
  private readonly mapper: Mapper<string, LayerAction>;

  constructor(
    public spec: LayerSpec,
    pointsOf: PressPointsOf,
    sink: ActionSink,
  ) {
    this.mapper = new Mapper(
      (action) => new LayerAction(action, pointsOf(action), sink),
      spec.suppressSubsets,
    );
  }

  define(spec: LayerSpec): void {
    const { priority, observes, resume, claims, map = {} } = (this.spec = spec);
    this.priority = priority;
    this.observes = observes;
    this.resume = typeof resume === 'object' ? new ClaimSet(resume) : !!resume;
    this.claims = claims && new ClaimSet(claims);
    this.mapper.setMap(map);
  }

  next(event: RawInput, memo?: Memo): void {
    this.mapper.input(event, memo);
  }

  /** The layer's bindings that hear the control. */
  bindingsOn(control: string): readonly CompiledBinding[] {
    return this.mapper.map?.uses.get(control)?.bindings ?? [];
  }

  /** Where each of the layer's actions stands, before any interactions. */
  levels(): Levels {
    return new Map(
      this.mapper
        .all()
        .map(({ name, isPressed, value, x, y }) => [name, { isPressed, value, x, y }]),
    );
  }
}
