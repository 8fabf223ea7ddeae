/** One subscription to `ticks`. */
export interface Beat {
  readonly fps: number;
  /** When it began, on its scheduler. */
  readonly start: number;
  /** How many ticks it has emitted. */
  count: number;
}

/** The `ticks` that is emitting, if any. It says how long a tick is to code that is called from one. */
export const currentTick: { beat: Beat | undefined } = { beat: undefined };
