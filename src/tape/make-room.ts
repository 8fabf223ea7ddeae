import type { TapeInfo } from './tape-database.js';

/** A browser that refuses a write while it reports this much free is hiding its quota, as Chromium does. */
const AMPLE_BYTES = 2 ** 24;
const estimate = async (): Promise<StorageEstimate> =>
  (await globalThis.navigator?.storage?.estimate?.()) ?? {};

/**
 * After a full quota, deletes the first of the `evictable` tapes until `tryWrite` succeeds, and resolves
 * to whether it has. It deletes none unless the browser's figures show that this can make room for
 * `needed` bytes, and stops once deleting has freed nothing.
 */
export async function makeRoom(
  evictable: readonly TapeInfo[],
  needed: number,
  remove: (id: string) => Promise<void>,
  tryWrite: () => Promise<boolean>,
): Promise<boolean> {
  const { usage, quota } = await estimate();
  if (usage === undefined || quota === undefined) return false;
  const shortfall = usage + needed - quota;
  const isQuotaHidden = shortfall < -AMPLE_BYTES;
  // With no quota to go by, the tapes must be most of what the origin stores.
  const least = Math.max(needed, isQuotaHidden ? usage / 2 : shortfall);
  if (evictable.reduce((sum, { bytes }) => sum + bytes, 0) < least) return false;

  let deleted = 0;
  for (const { id, bytes } of evictable) {
    await remove(id);
    if (await tryWrite()) return true;
    deleted += bytes;
    const freed = usage - (await estimate()).usage!;
    // Space comes back in steps, so a little more than is needed may go before that shows.
    if (freed <= 0 && deleted >= 4 * needed) return false;
    // On disk, Chromium's files grow with each deletion until it compacts them.
    if (isQuotaHidden && -freed > deleted / 4) return false;
  }
  return false;
}
