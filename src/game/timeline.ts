import { checkRecording, type StreamedRecording } from '../core/events/recording.js';
import { inBatch } from '../core/support/batch.js';
import type { RunTerms } from '../core/support/run-terms.js';
import { MAX_DURATION } from '../tape/limits.js';
import type { Simulation } from './game.js';
import { ReplayHistory, type StoredTick } from './history.js';
import { runStart, runStep } from './runner.js';
import { ReplayError, SimulationRun, termsOf } from './simulation-run.js';

/** How much a seek does before it offers a break: steps of the game, or ticks of the pipeline alone. */
const STEPS_A_PIECE = 30;
const TICKS_A_PIECE = 600;

/**
 * A replay's world, and the pipeline that feeds it. A pipeline cannot be rewound, so after a jump the
 * world runs on stored frames. When those give out, a pipeline is brought up to it without stepping.
 */
export class Timeline<Event, Frame, World> {
  world!: World;
  tick = 0;
  run!: SimulationRun<Event, Frame, undefined>;
  readonly history: ReplayHistory<Frame, World> | undefined;
  /** The world's time, while it is apart from the pipeline. */
  private timeApart: number | undefined;
  private hasThrown = false;
  private readonly terms: RunTerms;

  constructor(
    public recording: StreamedRecording<Event>,
    private readonly game: Simulation<Event, Frame, World>,
    maxCopies: number,
  ) {
    checkRecording(recording);
    this.terms = termsOf(recording);
    this.history = game.clone && new ReplayHistory((world) => game.clone!(world), maxCopies);
    this.startWorld();
    this.startPipeline();
    this.timeApart = undefined;
  }

  get time(): number {
    return this.timeApart ?? this.run.clock.now();
  }

  get isApart(): boolean {
    return this.timeApart !== undefined;
  }

  get isFinished(): boolean {
    return this.hasThrown || (this.run.isFinished && !this.isApart);
  }

  advanceBy(ms: number): void {
    if (this.hasThrown) return;
    if (!this.isApart) return this.run.advanceBy(ms);
    const time = this.time + ms;
    for (let next; (next = this.history?.frameAt(this.tick + 1)); this.step(next)) {
      if (next.time > Math.round(time)) return void (this.timeApart = time);
    }
    finish(this.catchUp());
    this.run.advanceBy(Math.max(time - this.run.clock.now(), 0));
  }

  /** Goes to just after `goal`, and yields what share of the work is done wherever it can be left. */
  *seek(goal: number, isLive = false): Generator<number, void> {
    const copy = this.history?.copyAt(goal);
    if (copy && (goal < this.tick || copy.tick > this.tick))
      this.moveTo(this.game.clone!(copy.world), copy.tick, copy.time);
    else if (goal < this.tick) this.startWorld();
    const from = this.tick;
    let [skipped, work] = [0, goal - from];
    const share = (): number =>
      goal === Infinity
        ? this.time / (this.recording.duration || 1)
        : (skipped + this.tick - from) / work;
    while (this.tick < goal && !this.isFinished) {
      const [before, stop] = [this.tick, Math.min(this.tick + STEPS_A_PIECE, goal)];
      inBatch(() => this.runStoredTo(stop));
      if (this.tick < stop) {
        // A tick of the pipeline alone counts as a twentieth of a step.
        if (this.isApart) work += this.tick / 20;
        for (const reached of this.catchUp()) {
          skipped = reached / 20;
          yield share();
        }
        this.run.runToTick(stop, isLive);
      }
      if (this.tick === before) break;
      yield Math.min(share(), 1);
    }
    // A pipeline may fail as it starts, before any tick is asked of it.
    this.run.throwIfFailed();
    if (
      this.run.tick === this.tick &&
      this.run.clock.now() === this.timeApart &&
      !this.run.hasFailed
    )
      this.timeApart = undefined;
  }

  /** Brings a new pipeline to this point, on input that has no end, for a takeover. */
  reopen(time: number): void {
    this.startPipeline({ ...this.recording, duration: MAX_DURATION });
    this.timeApart = time;
    finish(this.catchUp());
    this.run.advanceBy(Math.max(time - this.run.clock.now(), 0));
  }

  /** Leaves the pipeline behind, for one that has had other input than the recording's. */
  abandonPipeline(): void {
    this.timeApart ??= this.time;
    this.run.stop();
    this.run.hasFailed = true;
  }

  private runStoredTo(tick: number): void {
    for (
      let next;
      this.isApart && this.tick < tick && (next = this.history?.frameAt(this.tick + 1));
    )
      this.step(next);
  }

  private *catchUp(): Generator<number, void> {
    if (!this.isApart) return;
    if (this.run.tick > this.tick || this.run.hasFailed) this.startPipeline();
    while (this.run.tick < this.tick && !this.run.isFinished) {
      this.run.runToTick(Math.min(this.run.tick + TICKS_A_PIECE, this.tick));
      yield this.run.tick;
    }
    this.timeApart = undefined;
  }

  private startWorld(): void {
    this.moveTo(runStart(this.game, this.recording.startup, this.terms), 0, 0);
    this.history?.keepWorld(this.world, 0, 0);
  }

  private moveTo(world: World, tick: number, time: number): void {
    this.world = world;
    this.tick = tick;
    this.timeApart = time;
    this.hasThrown = false;
  }

  private startPipeline(recording = this.recording): void {
    this.run?.stop();
    const input = this.game.input.bind(this.game);
    this.run = new SimulationRun(recording, { input }, ({ tick, clock }, frame, ms) => {
      if (tick <= this.tick) return;
      const stored = { frame, time: clock.now(), ms };
      this.history?.keepFrame(tick, stored);
      this.stepWorld(stored);
    });
  }

  private step(stored: StoredTick<Frame>): void {
    this.timeApart = stored.time;
    try {
      this.stepWorld(stored);
    } catch (error) {
      throw new ReplayError(this.tick, stored.time, error);
    }
  }

  private stepWorld({ frame, time, ms }: StoredTick<Frame>): void {
    this.hasThrown = true;
    this.world = runStep(this.game, this.world, frame, ++this.tick, ms, this.terms);
    this.hasThrown = false;
    this.history?.keepWorld(this.world, this.tick, time);
  }
}

/** Does all the work of a seek at once. */
export function finish(work: Iterator<unknown>): void {
  while (!work.next().done);
}
