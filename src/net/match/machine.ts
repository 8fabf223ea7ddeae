import { withMissingEdges, PackedFrame } from '../frames/packed-frame.js';
import { Log } from '../wire/log.js';
import { predictionAfter, type Frames } from '../wire/packet.js';

/** One machine's seats, and their input as far as this machine knows it. */
export class Machine {
  readonly inputs: Log<Frames>;
  /** Its own packets are ignored. The other peers may still relay more of its input. */
  isGone = false;
  /** Once the survivors agree on its last tick: its frames in the tick after, and in all later ones. */
  private afterDrop: readonly [Frames, Frames] | undefined;

  constructor(
    readonly seats: readonly number[],
    rest: PackedFrame,
  ) {
    this.inputs = new Log<Frames>(seats.map(() => rest));
  }

  /** The last tick whose input can no longer change. */
  get knownUntil(): number {
    return this.afterDrop ? Infinity : this.inputs.last;
  }

  /** Real input, or else a prediction. */
  framesAt(tick: number): Frames {
    const { inputs, afterDrop } = this;
    if (tick <= inputs.last) return inputs.at(tick);
    return afterDrop?.[tick === inputs.last + 1 ? 0 : 1] ?? predictionAfter(inputs);
  }

  /** Ends its input. What it held is cancelled in the next tick. */
  close(): void {
    const ended = (frames: Frames): Frames =>
      frames.map((frame) => new PackedFrame(frame.layout, withMissingEdges(frame), true));
    const cancelled = ended(this.inputs.at(this.inputs.last));
    this.afterDrop = [cancelled, ended(cancelled)];
  }
}
