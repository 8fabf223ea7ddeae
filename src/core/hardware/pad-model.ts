export interface PadModel {
  readonly vendor?: number;
  readonly product?: number;
}

/** Reads the USB ids out of a `Gamepad.id`, in Chromium's, Firefox's or Safari's spelling. */
export function padModelOf(id: string): PadModel {
  const match =
    /Vendor: ([\da-f]{1,4}) Product: ([\da-f]{1,4})/i.exec(id) ??
    /^([\da-f]{1,4})-([\da-f]{1,4})-/i.exec(id);
  return match ? { vendor: parseInt(match[1], 16), product: parseInt(match[2], 16) } : {};
}

/** Whose labels a pad carries. */
export type PadFamily = 'xbox' | 'playstation' | 'nintendo' | 'generic';

export function padFamilyOf(id = ''): PadFamily {
  const { vendor } = padModelOf(id);
  if (vendor === 0x054c || /dual(shock|sense)|playstation|\bps[345]\b/i.test(id))
    return 'playstation';
  if (vendor === 0x057e || /nintendo|joy-con|switch|^pro controller/i.test(id)) return 'nintendo';
  return vendor === 0x045e || /x-?box|xinput/i.test(id) ? 'xbox' : 'generic';
}

/** `054c:09cc`, or the whole id where it has no numbers. */
export function padModelKey(id: string): string {
  const { vendor, product } = padModelOf(id);
  const hex = (number = 0): string => number.toString(16).padStart(4, '0');
  return vendor === undefined ? id : `${hex(vendor)}:${hex(product)}`;
}
