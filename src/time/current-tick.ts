/**
 * The rate of the `ticks` that is emitting, if any. It lets `deterministic` time a game that is
 * stepped from a tick, where nothing else says how long one is.
 */
export const currentTick: { fps: number | undefined } = { fps: undefined };
