// 32-bit FNV-1a, which tapes and checksums are built on.

export const HASH_SEED = 0x811c9dc5;

/** One step, as a signed number. Each step is reversible, so one changed unit always shows. */
export const mixSigned = (hash: number, unit: number): number => Math.imul(hash ^ unit, 0x01000193);

export const mix = (hash: number, unit: number): number => mixSigned(hash, unit) >>> 0;

/** Beyond any UTF-16 unit, so that it marks the end of a text. */
export const END = 0x10000;

export function mixText(hash: number, text: string): number {
  for (let index = 0; index < text.length; index++) hash = mixSigned(hash, text.charCodeAt(index));
  return mixSigned(hash, END);
}
