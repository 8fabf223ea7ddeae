/** Packets are numbered in a byte. One at most this far behind the newest is late or a duplicate. */
const REORDER_WINDOW = 64;
const LOSS_WINDOW = 120;

/** Measures one link's ping and loss from its packets' sequence numbers. */
export class LinkMeter {
  ping = 0;
  sent = 0;
  /** The number of the newest packet that has come, and when it did. */
  newest = 0;
  newestAt = 0;
  private expected = 0;
  private readonly sentAt: number[] = [];
  private readonly received: boolean[] = [];

  /** The share of recent packets that never came. The newest few are left out, since they may still arrive. */
  get loss(): number {
    let lost = 0;
    const count = Math.min(this.expected, LOSS_WINDOW);
    for (let back = 4; back < count; back++) if (!this.received[(this.newest - back) & 255]) lost++;
    return lost && lost / (count - 4);
  }

  send(now: number): number {
    this.sentAt[++this.sent & 255] = now;
    return this.sent & 255;
  }

  /** Returns whether the packet is the newest so far. */
  receive(number: number, now: number): boolean {
    const isNewest = !this.expected || ((this.newest - number) & 255) >= REORDER_WINDOW;
    if (isNewest) {
      if (!this.expected) this.newest = number - 1;
      for (; (this.newest & 255) !== number; this.expected++)
        this.received[++this.newest & 255] = false;
      this.newestAt = now;
    }
    this.received[number] = true;
    return isNewest;
  }

  /** The other side had our packet of this number for `held` ms before it answered. */
  echo(number: number, held: number, now: number): void {
    const sample = now - this.sentAt[number] - held;
    if (sample >= 0) this.ping += (sample - this.ping) / (this.ping ? 4 : 1);
  }
}
