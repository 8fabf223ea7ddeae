import {
  bindingKey,
  controlOf,
  partsOf,
  type AnalogOptions,
  type AxisOptions,
  type Binding,
  type BindingPart,
  type StickOptions,
} from '../bindings/bindings.js';
import { resolvePressPoints, type PressPoints } from '../bindings/press-points.js';
import { canDrift, isButton, sourcesOf, stickAxisOf } from '../controls/control-kind.js';

/** One control of a binding, with all that follows from its name. */
export interface CompiledPart {
  readonly control: string;
  readonly sources: readonly string[];
  readonly axis: 'x' | 'y' | undefined;
  /** −1 or 1 for half an axis, otherwise 0. */
  readonly side: number;
  readonly points: Required<PressPoints> | undefined;
  /** Whether the part reads 0 near rest, since its binding has no dead zone of its own. */
  readonly ignoresDrift: boolean;
  /** Whether it waits for a fresh press if it is down when it is bound. */
  readonly waitsForPress: boolean;
}

export interface CompiledBinding {
  readonly source: Binding;
  readonly action: string;
  /** Its place among the action's bindings. */
  readonly index: number;
  /** Identifies the binding from one map to the next. */
  readonly key: string;
  readonly options: StickOptions & AxisOptions & AnalogOptions & { readonly type: string };
  readonly parts: readonly CompiledPart[];
  /** The controls whose events reach it. */
  readonly controls: readonly string[];
  /** Whether it reads one control as a device sends it. */
  readonly isDirect: boolean;
  readonly isShaped: boolean;
}

function compilePart(part: BindingPart, hasOwnDeadzone: boolean): CompiledPart {
  const control = controlOf(part);
  const half = typeof part === 'string' ? undefined : part;
  return {
    control,
    sources: sourcesOf(control),
    axis: stickAxisOf(control)?.axis,
    side: half ? (half.side === 'negative' ? -1 : 1) : 0,
    points: half && resolvePressPoints('halfAxis', half),
    ignoresDrift: !hasOwnDeadzone && !half && canDrift(control),
    waitsForPress: !!half || isButton(control),
  };
}

export function compileBinding(source: Binding, action: string, index: number): CompiledBinding {
  const options: CompiledBinding['options'] =
    typeof source === 'string' ? { type: 'control' } : source;
  const { type } = options;
  const hasOwnDeadzone = type === 'stick' || options.deadzone !== undefined || !!options.rest;
  const parts = partsOf(source).map((part) => compilePart(part, hasOwnDeadzone));
  const [{ sources, ignoresDrift }] = parts;
  return {
    source,
    action,
    index,
    key: bindingKey(source),
    options,
    parts,
    controls: [...new Set(parts.flatMap((part) => part.sources))],
    isDirect: /^(control|stick|analog)$/.test(type) && !ignoresDrift && sources.length === 1,
    isShaped: /^(axis|vector|stick|analog)$/.test(type),
  };
}
