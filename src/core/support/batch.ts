let cleanups: (() => void)[] | undefined;

/** Runs many steps of a game in one go, so that `deterministic` need not swap its globals for each. */
export function inBatch<T>(work: () => T): T {
  if (cleanups) return work();
  const own: (() => void)[] = (cleanups = []);
  try {
    return work();
  } finally {
    cleanups = undefined;
    for (const cleanup of own) cleanup();
  }
}

/** Has `cleanup` called when the batch ends. Returns false if there is none. */
export const afterBatch = (cleanup: () => void): boolean => !!cleanups?.push(cleanup);
