import { check } from '../support/check.js';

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

export interface ThresholdOptions<Named extends string = string> extends PressPoints {
  /** Other points for some actions. An action that sets `press` alone gets 0.75 of it as `release`. */
  readonly actions?: { readonly [A in Named]?: PressPoints };
}

export type PressPointsOf = (action: string) => Required<PressPoints>;

export function pressPointsOf(options: ThresholdOptions): PressPointsOf {
  const common = resolvePressPoints('threshold', options);
  const overrides = new Map<string, Required<PressPoints>>();
  for (const [action, points] of Object.entries<PressPoints | undefined>(options.actions ?? {})) {
    const given = { press: common.press, ...points };
    overrides.set(action, resolvePressPoints(`threshold: ${action}`, given));
  }
  return (action) => overrides.get(action) ?? common;
}
