import type { Bytes } from '../../core/events/recording.js';
import { HASH_SEED, mixText } from '../../core/support/fnv.js';
import { BitWriter, checkData } from '../frames/bits.js';
import { sealed, unsealed } from './seal.js';

/** Raise it with any change to the packets or to the checksums in them. A hello keeps its first 11 bytes and its seal in every version. */
const PROTOCOL = 2;
const HELLO = 0x4d;

/** What two machines must agree on. */
export type Term = 'protocol' | 'codec' | 'fps' | 'startup' | 'seats' | 'checksumEvery';

const TERMS: Record<Term, string> = {
  protocol: 'protocol version',
  codec: 'codec',
  fps: 'tick rate',
  startup: 'startup data',
  seats: 'order of seats',
  checksumEvery: 'checksumEvery',
};

/** Another machine would not play the same match. */
export class HandshakeError extends Error {
  override readonly name = 'HandshakeError';

  constructor(
    readonly term: Term,
    readonly seat: number,
  ) {
    super(`The machine of seat ${seat} differs from this one in its ${TERMS[term]}.`);
  }
}

export const isHello = (bytes: Uint8Array): boolean => bytes[0] === HELLO;

/**
 * Each side picks a nonce, and accepts a hello only if it echoes that nonce. So messages of an
 * earlier match on the same link are ignored. Both nonces then key the seals of all packets.
 */
export class Handshake {
  isDone = false;
  /** The other side has finished too, so it knows of any difference. */
  isRemoteDone = false;
  hasLeft = false;
  difference: Term | undefined;
  sendKey = 0;
  receiveKey = 0;
  private readonly localNonce = 1 + Math.floor(Math.random() * 0xfffffffe);
  private remoteNonce = 0;

  /** The terms after the protocol, as text: ours, and as the other side should send them. */
  constructor(
    private readonly terms: readonly string[],
    private readonly expected: readonly string[],
  ) {}

  hello(isLeaving: boolean): Bytes {
    const out = new BitWriter();
    out.write((HELLO << 16) | (PROTOCOL << 8) | (+this.isDone << 1) | +isLeaving, 24);
    for (const word of [this.localNonce, this.remoteNonce, ...this.terms.map(hashOfText)])
      out.word(word);
    return sealed(out, HASH_SEED);
  }

  receive(bytes: Uint8Array): void {
    const reader = unsealed(bytes, HASH_SEED);
    const [head, remoteNonce, echo] = [reader.read(24), reader.word(), reader.word()];
    const isKnown = remoteNonce === this.remoteNonce;
    checkData(remoteNonce !== this.localNonce && (isKnown || !this.isDone));
    if (echo === this.localNonce && !this.isDone) {
      const [protocol, ...others] = Object.keys(TERMS) as Term[];
      this.difference =
        ((head >> 8) & 255) === PROTOCOL
          ? others.find((_, at) => hashOfText(this.expected[at]) !== reader.word())
          : protocol;
      this.isDone = true;
      this.sendKey = hashOfText(`${this.localNonce} ${remoteNonce}`);
      this.receiveKey = hashOfText(`${remoteNonce} ${this.localNonce}`);
    }
    this.remoteNonce = remoteNonce;
    this.isRemoteDone ||= echo === this.localNonce && (head & 2) > 0;
    this.hasLeft ||= (isKnown || this.isDone) && (head & 1) > 0;
  }
}

export const hashOfText = (text: string): number => mixText(HASH_SEED, text) >>> 0;
