import type { SchedulerLike } from 'rxjs';
import type { DropReason } from '../types.js';
import { CRASHED, LEAVING } from '../wire/handshake.js';
import { linger } from '../wire/linger.js';
import { hasSeal, tryToRead } from '../wire/seal.js';
import { EXCLUSION } from '../wire/tags.js';
import type { Peer } from './peer.js';

/** A page that is closing will not live to repeat itself, so the first goodbye is sent this many times. */
const COPIES = 3;

/** Sends a peer the rest of our input and a goodbye, until it has dropped us or has left too. */
export function bidFarewell(peer: Peer, reason: DropReason, scheduler: SchedulerLike): void {
  const { handshake } = peer;
  if (peer.isGone || handshake.difference) return;
  if (!peer.isReady) {
    const hasCrashed = reason === 'crashed';
    for (let sent = 0; sent < COPIES && (hasCrashed || handshake.remote); sent++)
      peer.post(handshake.hello(hasCrashed ? CRASHED : LEAVING));
    return;
  }
  const repeat = (): void => peer.sendPacket(scheduler.now(), reason);
  const debt = {
    isPaid: false,
    repeat,
    receive: (message: Uint8Array): boolean =>
      tryToRead(message, (bytes) => {
        debt.isPaid =
          (bytes[0] === EXCLUSION && hasSeal(bytes, handshake.receiveKey)) ||
          peer.readPacket(bytes, scheduler.now()).some((gone) => gone.peer === peer);
        if (debt.isPaid) return void (bytes[0] === EXCLUSION || peer.sendExclusion());
        if (!peer.exchange.isAnswering) repeat();
      }),
  };
  linger(peer.link, scheduler, debt);
  for (let sent = 1; sent < COPIES && !debt.isPaid; sent++) repeat();
}
