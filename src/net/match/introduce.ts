import type { Settings } from '../settings.js';
import type { Link } from '../types.js';
import {
  Handshake,
  HAS_HELLO,
  HAS_TAPE,
  hashOfText,
  type Introduction,
} from '../wire/handshake.js';
import { randomId } from '../wire/pairing.js';

export function introductionOf({ seats, secret, hellos, tape }: Settings): Introduction {
  return {
    // The seat keeps two machines apart even where `crypto` is seeded.
    id: hashOfText(`${randomId()} ${seats.indexOf('local')}`) || 1,
    identity: [secret, `${secret.length} ${secret}`]
      .map((text) => hashOfText(text).toString(36))
      .join(),
    flags: (hellos.length > 0 ? HAS_HELLO : 0) | (tape ? HAS_TAPE : 0),
  };
}

export function handshakeWith(link: Link, local: Introduction, settings: Settings): Handshake {
  const { codec, seats, startup, fps, checksumEvery, rejoinWithin } = settings;
  const termsOf = (from: Link | 'local', to: Link | 'local'): number[] => {
    const owners = [from, to, ...seats].map((owner) => seats.indexOf(owner));
    const terms = [codec.signature, fps, startup, owners, checksumEvery, rejoinWithin];
    return terms.map((term) => hashOfText(String(term)));
  };
  return new Handshake(local, termsOf('local', link), termsOf(link, 'local'));
}
