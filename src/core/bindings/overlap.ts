import { axesOfStick, isModifier, sourcesOf } from '../controls/control-kind.js';
import { isChord, partsOf, type Binding, type BindingPart } from './bindings.js';

/** The smallest things that a part listens to: single keys, and single sides of axes. */
function atomsOf(part: BindingPart): string[] {
  if (typeof part !== 'string') return [`${part.control} ${part.side}`];
  if (part === 'Unbound') return [];
  if (isModifier(part)) return sourcesOf(part);
  return [part, ...axesOfStick(part)].flatMap((axis) => [
    axis,
    `${axis} negative`,
    `${axis} positive`,
  ]);
}

export const partsOverlap = (a: BindingPart, b: BindingPart): boolean =>
  atomsOf(a).some((atom) => atomsOf(b).includes(atom));

/** A chord of several controls counts as a unit: Ctrl+S does not conflict with S. */
export const isRealChord = (binding: Binding): boolean =>
  isChord(binding) && binding.controls.length > 1;

/** Whether one press or move triggers both bindings. */
export function bindingsOverlap(a: Binding, b: Binding): boolean {
  const [left, right] = [partsOf(a), partsOf(b)];
  const isInRight = (part: BindingPart): boolean =>
    right.some((other) => partsOverlap(part, other));
  if (!isRealChord(a) && !isRealChord(b)) return left.some(isInRight);
  return isRealChord(a) && isRealChord(b) && left.length === right.length && left.every(isInRight);
}
