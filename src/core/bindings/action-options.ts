import { canDrift, isMotion, isPosition, isStick, kindOf } from '../controls/control-kind.js';
import type { StickControl } from '../controls/controls.js';
import { check, checkOneOf } from '../support/check.js';
import type { AnalogBinding, Binding, StickBinding } from './bindings.js';
import { type InputMap, inputMap, type InputMapLike, toInputMap } from './input-map.js';

/** What a player can set for one action. Whatever is absent is as the game has it. */
export interface ActionOptions {
  /** Multiplies sticks, axes and motion, and leaves keys alone. From 0.01 to 100. */
  readonly sensitivity?: number;
  readonly invertX?: boolean;
  readonly invertY?: boolean;
  /** Replaces the dead zone of sticks, axes and triggers. From 0 to 0.9. */
  readonly deadzone?: number;
  /** One press turns the action on and the next turns it off. A plain pipe applies it with `toggle`. */
  readonly toggle?: boolean;
}

export type OptionsByAction<A extends string = string> = { readonly [K in A]?: ActionOptions };

export function checkActionOptions(place: string, options: ActionOptions): void {
  const { sensitivity = 1, deadzone = 0 } = options;
  check(
    sensitivity >= 0.01 && sensitivity <= 100,
    `${place}: sensitivity`,
    'from 0.01 to 100',
    sensitivity,
  );
  check(deadzone >= 0 && deadzone <= 0.9, `${place}: deadzone`, 'from 0 to 0.9', deadzone);
  for (const name of ['invertX', 'invertY', 'toggle'] as const)
    checkOneOf(`${place}: ${name}`, options[name], [true, false]);
}

/** The binding in a form that takes shaping, if it is one stick, axis, trigger or motion. */
export function asShaped(binding: Binding): StickBinding | AnalogBinding | undefined {
  if (typeof binding !== 'string')
    return binding.type === 'stick' || binding.type === 'analog' ? binding : undefined;
  if (['button', 'position'].includes(kindOf(binding))) return undefined;
  return isStick(binding)
    ? {
        type: 'stick',
        control: binding as StickControl,
        ...(!canDrift(binding) && { deadzone: 0 }),
      }
    : { type: 'analog', control: binding as AnalogBinding['control'] };
}

function withOptions(binding: Binding, options: ActionOptions): Binding {
  const shaped = asShaped(binding);
  if (!shaped || isPosition(shaped.control)) return binding;
  const { sensitivity = 1, invertX, invertY, deadzone } = options;
  const { scale = 1, outerZone = 1 } = shaped;
  const [x, y] = (['x', 'y'] as const).map((along) => {
    const isTurned = along === 'x' ? invertX : invertY;
    return (typeof scale === 'number' ? scale : scale[along]) * sensitivity * (isTurned ? -1 : 1);
  });
  const hasZone = deadzone !== undefined && !isMotion(shaped.control);
  if (!hasZone && sensitivity === 1 && !invertX && !invertY) return binding;
  return {
    ...shaped,
    scale: x === y ? x : { x, y },
    ...(hasZone && { deadzone: Math.min(deadzone, 0.95 * outerZone) }),
  };
}

/** A map with the player's sensitivity, inversion and dead zones worked into its bindings. */
export function applyOptions<A extends string>(
  given: InputMapLike<A>,
  options: OptionsByAction<NoInfer<A>>,
): InputMap<A> {
  const map = toInputMap(given, 'applyOptions');
  const tuned = (Object.keys(map) as A[]).map((action) => {
    const own = (Object.hasOwn(options, action) && options[action]) || {};
    checkActionOptions(`applyOptions: ${action}`, own);
    return [action, map[action].map((binding) => withOptions(binding, own))];
  });
  return inputMap(Object.fromEntries(tuned) as InputMap<A>);
}
