import type { TapeInfo } from './tape-database.js';

/** A browser that refuses a write while it reports this much free is hiding its quota, as Chromium does. */
const AMPLE_BYTES = 2 ** 24;
/** Browsers may count deleted data for a moment longer. */
const FREEING_MS = 250;

const estimate = async (): Promise<StorageEstimate> =>
  (await globalThis.navigator?.storage?.estimate?.()) ?? {};

/**
 * After a full quota, deletes the first of the `spare` tapes until `tryWrite` succeeds, and resolves
 * to whether it has. It deletes none unless the browser's figures show that this can make room for
 * `needed` bytes, and stops once deleting has freed nothing.
 */
export async function makeRoom(
  spare: readonly TapeInfo[],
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
  if (spare.reduce((sum, { bytes }) => sum + bytes, 0) < least) return false;

  // Firefox gives space back in steps. Chromium does soon, or only when it compacts its files.
  const patience = isQuotaHidden ? 0 : 4 * needed;
  let deleted = 0;
  for (const { id, bytes } of spare) {
    await remove(id);
    if (await tryWrite()) return true;
    await new Promise((resolve) => setTimeout(resolve, FREEING_MS));
    if (await tryWrite()) return true;
    deleted += bytes;
    if (deleted >= patience && (await estimate()).usage! >= usage) return false;
  }
  return false;
}
