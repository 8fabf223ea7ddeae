// The first byte of a message says what it is. A tick's packet has the high bit set.

export const HELLO = 0x4d;
export const EXCLUSION = 0x45;
export const FEED_REQUEST = 0x51;
export const FEED_REPLY = 0x52;
export const CHANNEL = 0x43;

/** Raise it with any change to the messages or to the checksums in them. */
export const PROTOCOL = 3;
