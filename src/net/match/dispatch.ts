import { HASH_SEED } from '../../core/support/fnv.js';
import { checkData } from '../frames/bits.js';
import { JoinError } from '../join-error.js';
import { readHello } from '../wire/handshake.js';
import { hasSeal, tryToRead } from '../wire/seal.js';
import { CHANNEL, EXCLUSION, HELLO } from '../wire/tags.js';
import type { Match } from './match.js';
import type { Peer } from './peer.js';

/** Takes a message from a peer's link to whatever deals with it. An invalid one changes nothing, and is counted. */
export function dispatch<World>(
  match: Match<World, unknown>,
  peer: Peer,
  message: Uint8Array,
): void {
  if (!tryToRead(message, (bytes) => read(match, peer, bytes))) peer.ignored++;
}

function read<World>(match: Match<World, unknown>, peer: Peer, bytes: Uint8Array): void {
  const { roster, extension } = match;
  const { handshake } = peer;
  const tag = bytes[0];
  if (tag === HELLO) {
    const hello = readHello(bytes);
    checkData(hello.id !== match.introduction.id);
    if (!extension?.onHello(peer, hello) && !peer.isGone) roster.onHello(peer, hello);
  } else if (tag < 0x80 && tag !== EXCLUSION) {
    checkData(tag === CHANNEL ? hasSeal(bytes, HASH_SEED) : extension?.onMessage(peer, bytes));
  } else if (!match.isSeated || !handshake.remote || handshake.difference) {
    // Its packets can overtake the end of the handshake, or of the feed.
  } else if (tag === EXCLUSION) {
    checkData(hasSeal(bytes, handshake.receiveKey));
    if (!peer.isGone) onExclusion(match, peer, bytes[1] > 0);
  } else if (peer.isGone) {
    if (hasSeal(bytes, handshake.receiveKey)) peer.sendExclusion();
  } else onPacket(match, peer, bytes);
}

function onExclusion<World>(
  { roster, prediction, local }: Match<World, unknown>,
  peer: Peer,
  isDesync: boolean,
): void {
  // It has given no input, so this is about the seat's earlier subscription.
  if (local.inputs.last === 0) return;
  // It has had no tick in common with the others, and must not play a match alone.
  if (prediction.knownUntil < 1) throw new JoinError('left-behind');
  if (isDesync) roster.tellDesync(peer, prediction.confirmedTick);
  roster.markGone(peer, 'excluded');
}

function onPacket<World>(match: Match<World, unknown>, peer: Peer, bytes: Uint8Array): void {
  const { roster, absence, local, now } = match;
  const { exchange } = peer;
  const before = exchange.packetsSinceState;
  const departures = peer.readPacket(bytes, now);
  peer.handshake.isSettled = true;
  for (const { peer: leaver, reason } of departures)
    if (leaver === peer) roster.disconnect(peer, reason);
    else roster.markGone(leaver, reason);
  const isNew = exchange.packetsSinceState > before && !peer.isGone;
  if (isNew && absence.onPacket(peer, now, local.inputs.last)) match.follow(peer);
}
