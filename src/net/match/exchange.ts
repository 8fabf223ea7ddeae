import { LinkMeter } from '../wire/link-meter.js';
import { Log } from '../wire/log.js';
import type { Ending } from '../wire/packet.js';
import type { Machine } from './machine.js';

/** What is known of one subscription of a peer. A machine that comes back gets a new one. */
export class Exchange {
  /** Ms since its last message, not counting any that this machine slept through. */
  silence = 0;
  /** How many of its packets have come since this machine last had a state. */
  packetsSinceState = 0;
  /** How many hellos of another subscription have come since its last packet. */
  strangers = 0;
  /** It has sent us input, or has been admitted. Input that was only relayed may be an earlier subscription's. */
  hasTakenPart = false;
  isAnswering = false;
  isAway = false;
  ending: Ending | undefined;
  /** How many ticks of our input it last had to predict. */
  depth = 0;
  /** Half the difference between how far we predict and how far it does, smoothed. */
  lead = 0;
  readonly meter = new LinkMeter();
  readonly checksums = new Log(0);
  mustAckChecksums = false;
  ackedChecksums: number;
  /** After this tick its world may rightly differ, since it had no say in a drop. It is −1 after a desync. */
  comparableUntil = Infinity;
  /** The machines that it has disconnected, each with the last tick that it has of them. */
  readonly leavers = new Map<Machine, number>();

  /** `ackedTick` is the last of our ticks that it has, and `compared` the last checksum that needs no comparing. */
  constructor(
    public ackedTick = 0,
    public compared = 0,
  ) {
    this.ackedChecksums = compared;
    this.checksums.jumpTo(compared, 0);
  }
}
