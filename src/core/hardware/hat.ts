// A d-pad that is reported as one axis: −1 is up, and each 2/7 more is an eighth of a turn clockwise.

export const HAT_BUTTONS = ['PadUp', 'PadRight', 'PadDown', 'PadLeft'] as const;

/** It rests out of range, which no real axis does. */
export const isRestingHat = (value: number): boolean => Math.abs(value) > 1.1;

/** 1 if the hat holds that one of `HAT_BUTTONS`. It reads exactly 0 before it first moves. */
export function hatLevel(value: number, button: number): number {
  const eighths = (Math.round((value + 1) * 3.5) - 2 * button + 9) % 8;
  return value && !isRestingHat(value) && eighths < 3 ? 1 : 0;
}
