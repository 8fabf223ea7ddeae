// A recording holds a lock, which other tabs can see and a crash releases. Only secure pages have locks.

const lockName = (id: string): string => `marblepad-tape-${id}`;

export const hasLocks = (): boolean => !!globalThis.navigator?.locks;

/** Returns a function that releases the lock. */
export function holdLock(id: string): () => void {
  let release!: () => void;
  const held = new Promise<void>((resolve) => (release = resolve));
  globalThis.navigator?.locks?.request(lockName(id), () => held).catch(() => undefined);
  return release;
}

export async function isLocked(id: string): Promise<boolean> {
  const { held = [], pending = [] } = (await globalThis.navigator?.locks?.query()) ?? {};
  return [...held, ...pending].some(({ name }) => name === lockName(id));
}
