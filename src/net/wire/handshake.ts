import type { Bytes } from '../../core/events/recording.js';
import { HASH_SEED, mixText } from '../../core/support/fnv.js';
import { BitWriter } from '../frames/bits.js';
import { Pairing, type Greeting } from './pairing.js';
import { sealed, unsealed } from './seal.js';
import { HELLO, PROTOCOL } from './tags.js';

/** What two machines must agree on. */
export type Term =
  'protocol' | 'codec' | 'fps' | 'startup' | 'seats' | 'checksumEvery' | 'rejoinWithin';

const TERMS: Record<Term, string> = {
  protocol: 'protocol version',
  codec: 'codec',
  fps: 'tick rate',
  startup: 'startup data',
  seats: 'order of seats',
  checksumEvery: 'checksumEvery',
  rejoinWithin: 'rejoinWithin',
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

// The flags of a hello.
export const LEAVING = 1;
/** The sender needs no answer. */
export const SETTLED = 2;
export const CRASHED = 4;
export const HAS_HELLO = 8;
/** The sender's match has dropped the receiver's seats, and goes on. */
export const UNDER_WAY = 16;
export const SEAT_TAKEN = 32;
export const TOO_LATE = 64;
export const HAS_TAPE = 128;

export interface Hello extends Greeting {
  readonly flags: number;
  /** The id that the sender has accepted. */
  readonly remoteId: number;
  /** With `UNDER_WAY`: of two sides of a match that has split, the one with the higher rank goes on. */
  readonly rank: number;
  /** A hash of the sender's secret. */
  readonly identity: string;
  /** Undefined for another protocol version. */
  readonly terms?: readonly number[];
}

export const hashOfText = (text: string): number => mixText(HASH_SEED, text) >>> 0;

/** Every version keeps the first 11 bytes and the seal, so that two versions can refuse each other. */
export function readHello(bytes: Uint8Array): Hello {
  const reader = unsealed(bytes, HASH_SEED);
  const [head, challenge, echo] = [reader.read(24), reader.word(), reader.word()];
  if (((head >> 8) & 255) !== PROTOCOL)
    return { flags: head & SETTLED, challenge, echo, id: 1, remoteId: 0, rank: 0, identity: '' };
  const [id, remoteId, rank] = [reader.word(), reader.word(), reader.read(8)];
  const identity = reader.text(32);
  const terms = Array.from({ length: Object.keys(TERMS).length - 1 }, () => reader.word());
  return { flags: head & 255, challenge, echo, id, remoteId, rank, identity, terms };
}

/** What this machine says of itself to every peer. */
export interface Introduction {
  readonly id: number;
  readonly identity: string;
  readonly flags: number;
}

/** Pairs with one peer's subscription, and compares the terms. The two ids then key the seals of all packets. */
export class Handshake {
  /** The first hello of the subscription that has been accepted. */
  remote: Hello | undefined;
  /** That subscription has accepted us too, so it knows of any difference. */
  isSettled = false;
  /** It has said `UNDER_WAY`. */
  isUnderWay = false;
  difference: Term | undefined;
  sendKey = 0;
  receiveKey = 0;
  private pairing = new Pairing();

  /** The hashes of the terms after the protocol: ours, and as the other side should send them. */
  constructor(
    private readonly local: Introduction,
    private readonly terms: readonly number[],
    private readonly expected: readonly number[],
  ) {}

  /** `echo` answers a hello that has not been passed to `receive`. */
  hello(flags = 0, rank = 0, echo = this.pairing.echo): Bytes {
    const { local, pairing } = this;
    const needsNoAnswer = this.isSettled || this.difference === 'protocol';
    const out = new BitWriter();
    out.write(
      (HELLO << 16) | (PROTOCOL << 8) | flags | local.flags | (+needsNoAnswer * SETTLED),
      24,
    );
    for (const word of [pairing.challenge, echo, local.id, pairing.remoteId]) out.word(word);
    out.write(rank, 8);
    out.text(local.identity);
    for (const word of this.terms) out.word(word);
    return sealed(out, HASH_SEED);
  }

  /** Returns whether it has accepted a new subscription. */
  receive(hello: Hello): boolean {
    const isNew = this.pairing.hear(hello);
    if (isNew) {
      this.remote = hello;
      this.isSettled = this.isUnderWay = false;
      this.difference = this.differenceOf(hello);
      this.salt('');
    }
    if (hello.id !== this.remote?.id) return false;
    const hasAcceptedUs = hello.terms ? hello.remoteId === this.local.id : hello.flags > 0;
    this.isSettled ||= hasAcceptedUs;
    this.isUnderWay ||= hasAcceptedUs && (hello.flags & UNDER_WAY) > 0;
    return isNew;
  }

  /** Whether the hello was sent in answer to one of ours, and so is not a late one. */
  isAnswered({ echo }: Hello): boolean {
    return echo === this.pairing.challenge;
  }

  differenceOf({ terms }: Hello): Term | undefined {
    const [protocol, ...others] = Object.keys(TERMS) as Term[];
    return terms ? others.find((_, at) => terms[at] !== this.expected[at]) : protocol;
  }

  /** Goes back to waiting for a subscription. */
  forget(): void {
    this.pairing = new Pairing();
    this.remote = this.difference = undefined;
    this.isSettled = this.isUnderWay = false;
  }

  /** From now on the two accept each other's packets only if they were given the same text. */
  salt(text: string): void {
    const [localId, remoteId] = [this.local.id, this.pairing.remoteId];
    this.sendKey = hashOfText(`${localId} ${remoteId} ${text}`);
    this.receiveKey = hashOfText(`${remoteId} ${localId} ${text}`);
  }
}
