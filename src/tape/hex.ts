// Both directions work in bytes: a string for each byte of 16 MiB would fill the heap.

const DIGITS = '0123456789abcdef';

export function toHex(bytes: Uint8Array): string {
  const text = new Uint8Array(2 * bytes.length);
  for (let index = 0; index < bytes.length; index++) {
    text[2 * index] = DIGITS.charCodeAt(bytes[index] >> 4);
    text[2 * index + 1] = DIGITS.charCodeAt(bytes[index] & 15);
  }
  return new TextDecoder().decode(text);
}

/** The codes of a to f, in either case, end in 1 to 6 and are above 63. */
const digitOf = (code: number): number => (code & 15) + 9 * (code >> 6);

/** Undefined unless the text is pairs of hexadecimal digits. */
export function fromHex(text: string): Uint8Array | undefined {
  if (text.length % 2 || /[^\da-f]/i.test(text)) return undefined;
  const bytes = new Uint8Array(text.length / 2);
  for (let index = 0; index < bytes.length; index++)
    bytes[index] =
      16 * digitOf(text.charCodeAt(2 * index)) + digitOf(text.charCodeAt(2 * index + 1));
  return bytes;
}
