/** Packets are numbered in a byte. One at most this far behind the newest is late or a double. */
const LATE = 64;
const LOSS_OVER = 120;

/** Measures one link from the numbers of its packets. */
export class LinkMeter {
  ping = 0;
  sent = 0;
  /** The number of the newest packet that has come, and when it did. */
  newest = 0;
  newestAt = 0;
  private expected = 0;
  private readonly sentAt: number[] = [];
  private readonly hasCome: boolean[] = [];

  /** The share of recent packets that never came. The newest few may yet. */
  get loss(): number {
    let lost = 0;
    const count = Math.min(this.expected, LOSS_OVER);
    for (let back = 4; back < count; back++) if (!this.hasCome[(this.newest - back) & 255]) lost++;
    return lost && lost / (count - 4);
  }

  send(now: number): number {
    this.sentAt[++this.sent & 255] = now;
    return this.sent & 255;
  }

  /** Returns whether the packet is the newest so far. */
  receive(number: number, now: number): boolean {
    const isNewest = !this.expected || ((this.newest - number) & 255) >= LATE;
    if (isNewest) {
      if (!this.expected) this.newest = number - 1;
      for (; (this.newest & 255) !== number; this.expected++)
        this.hasCome[++this.newest & 255] = false;
      this.newestAt = now;
    }
    this.hasCome[number] = true;
    return isNewest;
  }

  /** The other side had our packet of this number for `held` ms before it answered. */
  echo(number: number, held: number, now: number): void {
    const sample = now - this.sentAt[number] - held;
    if (sample >= 0) this.ping += (sample - this.ping) / (this.ping ? 4 : 1);
  }
}
