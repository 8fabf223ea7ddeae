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

// By `padModelKey`. HORI (0f0d), PDP (0e6f), PowerA (20d6), Mad Catz (0738) and Razer (1532) make
// pads for several consoles, and most are for an Xbox. The ids are as in SDL's list of controllers.
const PLAYSTATION =
  /^(054c|0c12|146b|2c22|3285|1532:1|0738:[38]|20d6:(576d|792a|ca6d)|0e6f:0(1(09|1e|28)|20[379a]|214)|0f0d:0(0(09|4d|5[5ef]|6[6ae]|8[4-8a]|9c|a0|e[de])|1(1c|23|6[2-4]|84)))/;
const NINTENDO = /^(057e|20d6:a71|0e6f:01[89]|0f0d:00(92|aa|c1|dc|f[06]))/;
const XBOX = /^(045e|24c6|1bad|0738|0e6f|0f0d|20d6|1532):/;

export function padFamilyOf(id = ''): PadFamily {
  const model = padModelKey(id);
  if (/x-?box|xinput/i.test(id)) return 'xbox';
  if (PLAYSTATION.test(model) || /dual(shock|sense)|playstation|\bps[345]\b/i.test(id))
    return 'playstation';
  if (NINTENDO.test(model) || /nintendo|joy-con|switch|^pro controller/i.test(id))
    return 'nintendo';
  return XBOX.test(model) ? 'xbox' : 'generic';
}

/** `054c:09cc`, or the whole id where it has no numbers. */
export function padModelKey(id: string): string {
  const { vendor, product } = padModelOf(id);
  const hex = (number = 0): string => number.toString(16).padStart(4, '0');
  return vendor === undefined ? id : `${hex(vendor)}:${hex(product)}`;
}
