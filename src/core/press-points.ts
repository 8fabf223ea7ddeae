import { check } from './check.js';

/** Where an analog value becomes a press, and where it stops being one. */
export interface PressPoints {
  /** Presses at this absolute value or more. Default: 0.5. */
  readonly press?: number;
  /** Releases below this absolute value. Default: 0.75 × `press`. */
  readonly release?: number;
}

export function resolvePressPoints(
  place: string,
  { press = 0.5, release = 0.75 * press }: PressPoints,
): Required<PressPoints> {
  check(press > 0 && press < Infinity, `${place}: press`, 'above 0', press);
  check(release > 0 && release <= press, `${place}: release`, 'above 0 and at most press', release);
  return { press, release };
}
