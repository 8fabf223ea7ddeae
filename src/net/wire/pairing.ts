/** Not `Math.random`, which two pages may have seeded alike. It is never 0. */
export const randomId = (): number => crypto.getRandomValues(new Uint32Array(1))[0] || 1;

export interface Greeting {
  /** Names the sender's subscription. */
  readonly id: number;
  readonly challenge: number;
  /** The last challenge that the sender has heard. */
  readonly echo: number;
}

/**
 * Finds out which subscription is at the other end of a link now. A new one is accepted only if it
 * echoes our challenge, which is then replaced, so a late message of an earlier one changes nothing.
 */
export class Pairing {
  remoteId = 0;
  challenge = randomId();
  echo = 0;

  /** Returns whether it has accepted a new remote. */
  hear({ id, challenge, echo }: Greeting): boolean {
    this.echo = challenge;
    if (id === this.remoteId || echo !== this.challenge) return false;
    this.remoteId = id;
    this.challenge = randomId();
    return true;
  }
}
