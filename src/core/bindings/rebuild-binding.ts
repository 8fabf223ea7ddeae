import { analog, axis, chord, halfAxis, stick, vector } from './binding-builders.js';
import type { AnalogBinding, Binding, BindingPart, StickBinding } from './bindings.js';

/** A binding with other parts, in the order of `partsOf`. It throws if the result is invalid. */
export function withParts(binding: Binding, parts: readonly BindingPart[]): Binding {
  const [first, second, up, down] = parts.map((part) =>
    typeof part === 'string' ? part : halfAxis(part.control, part.side, part),
  );
  if (typeof binding === 'string' || binding.type === 'halfAxis') return first;
  if (binding.type === 'axis') return axis(first, second, binding);
  if (binding.type === 'vector') return vector({ left: first, right: second, up, down }, binding);
  if (binding.type === 'chord') return chord(...parts);
  // Half an axis is a button, which has nothing left to shape.
  if (typeof first !== 'string') return first;
  return binding.type === 'stick'
    ? stick(first as StickBinding['control'], binding)
    : analog(first as AnalogBinding['control'], binding);
}
