import { Worker } from 'node:worker_threads';
import type { RawInput } from '../../core/events/events.js';
import type { Recording } from '../../core/events/recording.js';
import type { Found, FromLane, LaneSetup, Offer, Survey, ToLane } from './protocol.js';

/** The steps of each lane between two exchanges. The first rounds are shorter, for games with slow steps. */
const [FIRST_ROUND, ROUND] = [5000, 100_000];
/** How long a lane gets to wind up after an interruption. A step that hangs never would. */
const GRACE_MS = 5000;

export type Ready = Extract<FromLane, { type: 'ready' }>;

export interface LanesListener {
  ready(message: Ready): void;
  progress(lane: number, survey: Survey): void;
  found(lane: number, found: Found): void;
  /** All lanes have ended a round. Returns the keys of the findings so far. */
  rested(): readonly string[];
}

/**
 * Runs one search on each of several threads. They meet after each round of a fixed number of steps,
 * and pass on ways to new places. So what they find depends on the seed, and not on their speeds.
 */
export class Lanes {
  private readonly stop = new Int32Array(new SharedArrayBuffer(4));
  private readonly workers: Worker[];
  /** For each lane, who waits for its next answer. */
  private readonly waiting: ((message: FromLane) => void)[] = [];
  /** Rejects if a lane fails, and resolves if one has to be given up. */
  private readonly ending: Promise<undefined>;
  private giveUp!: (nothing: undefined) => void;

  constructor(
    count: number,
    private readonly setup: Omit<LaneSetup, 'stop'>,
    private readonly listener: LanesListener,
  ) {
    let fail!: (error: unknown) => void;
    this.ending = new Promise((resolve, reject) => ([this.giveUp, fail] = [resolve, reject]));
    this.workers = Array.from({ length: count }, (_, lane) => {
      const seed = lane === 0 ? setup.seed : `${setup.seed} ${lane}`;
      const maxSteps = Math.max(Math.floor(setup.maxSteps / count), 1);
      const workerData: LaneSetup = { ...setup, seed, maxSteps, stop: this.stop };
      const worker = new Worker(new URL('./lane.js', import.meta.url), { workerData });
      worker.on('error', fail);
      worker.on('exit', () => fail(new Error('The game ended its thread, as with process.exit.')));
      worker.on('message', (message: FromLane) => {
        try {
          this.receive(lane, message);
        } catch (error) {
          fail(error);
        }
      });
      return worker;
    });
  }

  get isInterrupted(): boolean {
    return Atomics.load(this.stop, 0) === 1;
  }

  /** A second call does not wait for the lanes. */
  interrupt(): void {
    setTimeout(() => this.giveUp(undefined), this.isInterrupted ? 0 : GRACE_MS).unref();
    Atomics.store(this.stop, 0, 1);
  }

  /** Gives tapes to the places that are furthest out, or undefined if a lane did not answer. */
  async run(): Promise<Recording<RawInput>[] | undefined> {
    try {
      return await Promise.race([this.search(), this.ending]);
    } finally {
      await Promise.all(this.workers.map((worker) => worker.terminate()));
    }
  }

  private async search(): Promise<Recording<RawInput>[]> {
    const { listener, setup } = this;
    listener.ready((await this.ask<'ready'>())[0]);
    let offers: (readonly Offer[])[] = [];
    let known: readonly string[] = [];
    for (let steps = FIRST_ROUND; ; steps += Math.min(steps, ROUND)) {
      const othersOf = (lane: number): Offer[] =>
        // In turn, so that each lane's deepest comes before any lane's second.
        offers
          .flatMap((own, from) =>
            from === lane ? [] : own.map((offer, rank) => ({ offer, rank })),
          )
          .sort((a, b) => a.rank - b.rank)
          .map(({ offer }) => offer);
      const answers = await this.ask<'rested'>((lane) => ({
        type: 'round',
        steps,
        known,
        offers: othersOf(lane),
      }));
      offers = answers.map((answer) => answer.offers);
      known = listener.rested();
      if (answers.every(({ isOver }) => isOver) || (known.length > 0 && !setup.keepGoing)) break;
    }
    const answers = await this.ask<'finished'>(() => ({ type: 'finish' }));
    return answers.flatMap(({ frontier }) => frontier);
  }

  private ask<Type extends FromLane['type']>(
    messageFor?: (lane: number) => ToLane,
  ): Promise<Extract<FromLane, { type: Type }>[]> {
    return Promise.all(
      this.workers.map(
        (worker, lane) =>
          new Promise<Extract<FromLane, { type: Type }>>((resolve) => {
            this.waiting[lane] = resolve as (message: FromLane) => void;
            if (messageFor) worker.postMessage(messageFor(lane));
          }),
      ),
    );
  }

  private receive(lane: number, message: FromLane): void {
    if (message.type === 'failed') throw new Error(this.named(message.message));
    if (message.type === 'progress') this.listener.progress(lane, message);
    else if (message.type === 'found') this.listener.found(lane, message.found);
    else this.waiting[lane](message);
  }

  /** Puts a search's message in the command line's terms. */
  private named(message: string): string {
    const { from, gamePath } = this.setup;
    return message
      .replace(/^explore: from\[(\d+)\]/, (_, index: string) => from[Number(index)].path)
      .replace(/^explore(?=:)/, () => gamePath)
      .replace('give its bindings as the option map', 'export its bindings as "map"')
      .replace(
        'give "startup", or tapes to start from',
        'export it as "startup", or give tapes with --from',
      );
  }
}
