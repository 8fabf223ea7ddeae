import { forEachLocalMessage, readersOf, type LocalInput } from '../frames/local-input.js';
import { HELLO_LINE } from '../frames/mail.js';
import { withMissingEdges, packValues, type PackedFrame } from '../frames/packed-frame.js';
import { predictionAfter, type Frames } from '../wire/packet.js';
import { Machine } from './machine.js';
import { Outbox } from './outbox.js';

/** Every packet repeats the mail that is not acknowledged, so more than this many characters of it would delay the input. */
const MAX_MAIL_IN_FLIGHT = 600;
/** After this many states before its first tick, a machine stops saving up taps and motion for that tick. */
const MAX_STATES_BEFORE_PLAY = 30;

/** The frame after `last`, with all that was held let go. */
const cancelled = (last: PackedFrame): PackedFrame => last.predicted.with(withMissingEdges(last));

/** This machine. It accumulates its players' states until a tick takes them, so that none of their edges is lost. */
export class LocalMachine extends Machine {
  readonly outbox = new Outbox();
  private pending: number[][] | undefined;
  private statesPending = 0;
  private readonly carries: number[][];
  /** Some states have had no tick, or some ticks no state, so the next frame may lack an edge. */
  private hasGap = true;

  /** `hellos` has the JSON of each seat, or is empty. `ackedTick` gives the last tick that every peer has. */
  constructor(
    seats: readonly number[],
    private readonly rest: PackedFrame,
    private readonly hellos: readonly string[],
    private readonly ackedTick: () => number,
  ) {
    super(seats, rest);
    this.carries = seats.map(() => []);
  }

  addState(state: LocalInput<string>, isPlaying: boolean): void {
    const { length } = this.seats;
    if (++this.statesPending > MAX_STATES_BEFORE_PLAY && !isPlaying) {
      this.pending = undefined;
      this.hasGap = true;
    }
    this.pending = readersOf(state, length).map((reader, index) =>
      packValues(this.rest.layout, reader, this.carries[index], this.pending?.[index]),
    );
    forEachLocalMessage(state, length, this.addMessage);
  }

  /**
   * Extends the input log to `tick`. Sent input never changes, so a longer delay repeats what is held,
   * and a shorter one waits. With no state for the tick, what is held stays so, unless `isCancelled`.
   */
  commit(tick: number, isCancelled = false): void {
    const { inputs, pending } = this;
    if (inputs.last >= tick) return;
    while (inputs.last < tick - 1) this.push(predictionAfter(inputs), 0);
    const frames = inputs.at(inputs.last).map((last, index) => {
      const values = pending?.[index];
      if (values) return last.predicted.with(this.hasGap ? withMissingEdges(last, values) : values);
      return isCancelled ? cancelled(last) : last.predicted;
    });
    this.push(frames, this.outbox.length && this.roomForMail());
    this.pending = undefined;
    this.statesPending = 0;
    this.hasGap = !pending;
  }

  /** Adds ticks at rest until the outbox is empty, for a machine that is leaving. */
  flush(): void {
    while (this.outbox.length > 0) {
      const before = this.inputs.at(this.inputs.last);
      this.push(before.map(cancelled), Infinity);
    }
  }

  private readonly addMessage = (json: string, index: number): void => this.outbox.add(json, index);

  private push(frames: Frames, room: number): void {
    const isFirst = this.inputs.last === 0;
    if (room <= 0 && !isFirst) return this.inputs.push(frames);
    const hellos = isFirst ? this.hellos.map((json) => `${HELLO_LINE}${json}\n`) : [];
    const mails = this.outbox.take(room, hellos);
    this.inputs.push(frames.map((frame, index) => frame.withMail(mails[index])));
  }

  private roomForMail(): number {
    let room = MAX_MAIL_IN_FLIGHT;
    for (let tick = this.ackedTick() + 1; tick <= this.inputs.last; tick++)
      for (const { mail } of this.inputs.at(tick)) room -= mail?.piece.length ?? 0;
    return room;
  }
}
