import { lengthOf } from '../events/events.js';
import type { AnalogOptions, StickOptions } from './bindings.js';

export const STICK_DEADZONE = 0.15;

/** A value being worked on. Reused, so that an event allocates nothing but its result. */
export interface Level {
  value: number;
  x: number;
  y: number;
  planar: boolean;
}

/** `Math.pow` differs between engines; products of repeated square roots do not. */
function power(base: number, exponent: number): number {
  let result = 1;
  for (; exponent >= 1; exponent--) result *= base;
  for (let bit = 0; bit < 24 && exponent > 0; bit++) {
    base = Math.sqrt(base);
    exponent *= 2;
    if (exponent >= 1) {
      result *= base;
      exponent--;
    }
  }
  return result;
}

function setLength(level: Level, length: number): void {
  const factor = level.value && length / level.value;
  level.x *= factor;
  level.y *= factor;
  level.value = length;
}

/** Sets a direction, shortened to length 1 if it is longer. */
export function setDirection(level: Level, x: number, y: number): void {
  level.x = x;
  level.y = y;
  level.value = lengthOf(x, y);
  level.planar = true;
  if (level.value > 1) setLength(level, 1);
}

/** Returns a function that shapes a level in place. It remembers the direction last snapped to. */
export function shaper(
  options: StickOptions & AnalogOptions,
  isStick: boolean,
): (level: Level) => void {
  const { deadzone = isStick ? STICK_DEADZONE : 0, outerZone = 1, curve = 1 } = options;
  const { scale = 1, invert, snap, rest, swapAxes } = options;
  const isAxial = options.zone === 'axial';
  const isBounded = isStick || deadzone > 0 || outerZone < 1 || curve !== 1;
  const factorOf = (axis: 'x' | 'y'): number =>
    (typeof scale === 'number' ? scale : scale[axis]) *
    (invert === true || invert === axis ? -1 : 1);
  const scaleX = factorOf('x');
  const scaleY = factorOf('y');
  let snappedX = 0;
  let snappedY = 0;

  function applyCurve(value: number): number {
    const fraction = (Math.abs(value) - deadzone) / (outerZone - deadzone);
    if (!(fraction > 0)) return 0;
    const bounded = Math.min(fraction, 1);
    const size = curve === 1 ? bounded : power(bounded, curve);
    return value < 0 ? -size : size;
  }

  function snapDirection(level: Level): void {
    const { x, y, value } = level;
    // A direction is kept until 5° past its border: these are the cosines of 50° and 27.5°.
    if (x * snappedX + y * snappedY <= value * (snap === 4 ? 0.6428 : 0.887)) {
      // For eight directions the borders lie at 22.5°, whose tangent this is.
      const slope = snap === 4 ? 1 : 0.41421356;
      const acrossX = Math.abs(x) >= slope * Math.abs(y) ? Math.sign(x) : 0;
      const acrossY = Math.abs(y) > slope * Math.abs(x) ? Math.sign(y) : 0;
      const length = lengthOf(acrossX, acrossY) || 1;
      snappedX = acrossX / length;
      snappedY = acrossY / length;
    }
    level.x = snappedX * value;
    level.y = snappedY * value;
  }

  return (level: Level): void => {
    if (!level.planar) {
      if (rest && level.value)
        level.value = Math.max((rest - level.value) / (rest + Math.sign(rest)), 0);
      level.value = (isBounded ? applyCurve(level.value) : level.value) * scaleX;
      return;
    }
    if (swapAxes) {
      const { x } = level;
      level.x = level.y;
      level.y = x;
    }
    if (isAxial) setDirection(level, applyCurve(level.x), applyCurve(level.y));
    else if (isBounded) setLength(level, applyCurve(level.value));
    if (snap) snapDirection(level);
    if (scaleX === 1 && scaleY === 1) return;
    level.x *= scaleX;
    level.y *= scaleY;
    level.value =
      Math.abs(scaleX) === Math.abs(scaleY)
        ? level.value * Math.abs(scaleX)
        : level.value && lengthOf(level.x, level.y);
  };
}
