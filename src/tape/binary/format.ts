// The constants of the tape format, which docs/formats.md specifies.

/** As in PNG, the high bit and the line endings show a file that was handled as text. */
export const SIGNATURE = [0x89, 0x4d, 0x50, 0x54, 0x0d, 0x0a, 0x1a, 0x0a];
export const VERSION_AT = SIGNATURE.length;
/** 0xff and 0xfe never occur in UTF-8, so no name can imitate the end of a tape. */
export const END_MARK = [0xff, 0x45, 0x4e, 0xfe];

/** A hash follows every so many bytes, at offsets that no damage can move. */
export const BLOCK_CONTENT = 252;
export const BLOCK_SIZE = BLOCK_CONTENT + 4;

export const RECORD_KIND = 1;
export const RECORD_TIME = 2;
export const RECORD_END = 4;
/** Checksums from before version 3, without and with a kept state. They do not say their hash. */
export const RECORD_OLD_CHECKSUM = 3;
export const RECORD_OLD_STATE = 5;
export const RECORD_CHECKSUM = 6;
export const RECORD_STATE = 7;
/** An event's first number is this, plus four times its kind, plus how its value is given. */
export const RECORD_EVENT = 8;

export const VALUE_ZERO = 0;
export const VALUE_ONE = 1;
export const VALUE_FOLLOWS = 2;
export const VALUE_IS_LENGTH = 3;

/** The numeric fields that an event's record holds besides `value`, in order. */
export const numberFieldsOf = (event: object): string[] =>
  Object.keys(event).filter((key) => key !== 'value' && typeof event[key as never] === 'number');

export const hasAt = (bytes: Uint8Array, at: number, expected: readonly number[]): boolean =>
  expected.every((byte, index) => bytes[at + index] === byte);

/** The letters of the signature outlive being handled as text, even as UTF-16. */
export const hasSignatureLetters = (file: Uint8Array): boolean =>
  /^[^{]{1,5}MPT/s.test(String.fromCharCode(...file.subarray(0, 12).filter(Boolean)));
