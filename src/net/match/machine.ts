import { withMissingEdges, PackedFrame } from '../frames/packed-frame.js';
import type { DropReason } from '../types.js';
import { Log } from '../wire/log.js';
import { predictionAfter, type Frames } from '../wire/packet.js';

/** Opens each frame's mail, and keeps in `unfinished` the line that each seat has begun. */
export function openMail(frames: Frames, unfinished: string[]): void {
  for (let index = 0; index < frames.length; index++) {
    const { mail, isGone } = frames[index];
    if (mail || isGone) unfinished[index] = mail?.open(unfinished[index] ?? '').unfinished ?? '';
  }
}

class InputLog extends Log<Frames> {
  unfinished: string[] = [];

  override push(frames: Frames): void {
    openMail(frames, this.unfinished);
    super.push(frames);
  }
}

/** One machine's seats, and their input as far as this machine knows it. */
export class Machine {
  readonly inputs: InputLog;
  /** Its own packets are ignored. The other peers may still relay more of its input. */
  isGone = false;
  reason: DropReason = 'timeout';
  /** Once the survivors agree on its last tick: its frames in the tick after, and in all later ones. */
  afterDrop: readonly [Frames, Frames] | undefined;
  /** The tick from which it has been playing again, if it has rejoined. */
  backAt = 0;

  constructor(
    readonly seats: readonly number[],
    rest: PackedFrame,
  ) {
    this.inputs = new InputLog(seats.map(() => rest));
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
