import { refusePageTape } from '../core/events/page-tapes.js';
import { checkRecording, type StreamedRecording } from '../core/events/recording.js';
import { inBatch } from '../core/support/batch.js';
import type { RunTerms } from '../core/support/run-terms.js';
import { MAX_DURATION } from '../tape/limits.js';
import type { Simulation } from './game.js';
import { ReplayHistory, type StoredTick } from './history.js';
import { freeWorld, runStart, runStep } from './runner.js';
import { ReplayError, SimulationRun, termsOf } from './simulation-run.js';

/** How much a seek does before it yields: steps of the game, or ticks of the pipeline alone. */
const STEPS_PER_YIELD = 30;
const TICKS_PER_YIELD = 600;

/**
 * A replay's world, and the pipeline that feeds it. A pipeline cannot be rewound, so after a jump the
 * world runs on stored frames. It is then "detached". When the frames run out, a pipeline is
 * fast-forwarded to its tick, without stepping the world.
 */
export class Timeline<Event, Frame, World> {
  world!: World;
  tick = 0;
  run!: SimulationRun<Event, Frame, undefined>;
  readonly history: ReplayHistory<Frame, World> | undefined;
  /** The world's time, while it is detached from the pipeline. */
  private detachedTime: number | undefined;
  private hasThrown = false;
  /** False before the first `start`, and once the world has been freed. */
  private hasWorld = false;
  private readonly terms: RunTerms;

  constructor(
    public recording: StreamedRecording<Event>,
    private readonly game: Simulation<Event, Frame, World>,
    maxCopies: number,
  ) {
    checkRecording(recording);
    refusePageTape(recording);
    this.terms = termsOf(recording);
    this.history =
      game.clone &&
      new ReplayHistory(
        (world) => game.clone!(world),
        (world) => freeWorld(game, world),
        maxCopies,
      );
    this.startWorld();
    this.startPipeline();
    this.detachedTime = undefined;
  }

  get time(): number {
    return this.detachedTime ?? this.run.clock.now();
  }

  get isDetached(): boolean {
    return this.detachedTime !== undefined;
  }

  get isFinished(): boolean {
    return this.hasThrown || (this.run.isFinished && !this.isDetached);
  }

  advanceBy(ms: number): void {
    if (this.hasThrown) return;
    if (!this.isDetached) return this.run.advanceBy(ms);
    const time = this.time + ms;
    for (let next = this.nextStored(); next; next = this.nextStored()) {
      if (next.time > Math.round(time)) {
        this.detachedTime = time;
        return;
      }
      this.step(next);
    }
    this.attachAt(time);
  }

  /** Goes to just after `target`, and yields its progress, from 0 to 1, wherever it can be interrupted. */
  *seek(target: number, isLive = false): Generator<number, void> {
    const copy = this.history?.copyAt(target);
    if (copy && (target < this.tick || copy.tick > this.tick))
      this.moveTo(this.game.clone!(copy.world), copy.tick, copy.time);
    else if (target < this.tick || !this.hasWorld) this.startWorld();
    const from = this.tick;
    let [skipped, work] = [0, target - from];
    const progress = (): number =>
      target === Infinity
        ? this.time / (this.recording.duration || 1)
        : (skipped + this.tick - from) / work;
    while (this.tick < target && !this.isFinished) {
      const [before, stop] = [this.tick, Math.min(this.tick + STEPS_PER_YIELD, target)];
      inBatch(() => this.runStoredTo(stop));
      if (this.tick < stop) {
        // A tick of the pipeline alone counts as a twentieth of a step.
        if (this.isDetached) work += this.tick / 20;
        for (const reached of this.catchUp()) {
          skipped = reached / 20;
          yield progress();
        }
        this.run.runToTick(stop, isLive);
      }
      if (this.tick === before) break;
      yield Math.min(progress(), 1);
    }
    // A pipeline may fail as it starts, before any tick is asked of it.
    this.run.throwIfFailed();
    const isInSync = this.run.tick === this.tick && this.run.clock.now() === this.detachedTime;
    if (isInSync && !this.run.hasFailed) this.detachedTime = undefined;
  }

  /** Brings a new pipeline to this point, on input that has no end, for a takeover. */
  reopen(time: number): void {
    if (!this.hasWorld) drain(this.seek(this.tick));
    this.startPipeline({ ...this.recording, duration: MAX_DURATION });
    this.detachedTime = time;
    this.attachAt(time);
  }

  /** Stops the pipeline and detaches the world. After a takeover, the pipeline no longer matches the recording. */
  abandonPipeline(): void {
    this.detachedTime ??= this.time;
    this.run.stop();
    this.run.hasFailed = true;
  }

  /** Frees the world and its copies, if the game has `free`. A later seek starts a new world. */
  free(): void {
    if (!this.game.free) return;
    this.history?.keepCopies(() => false);
    this.freeWorld();
  }

  private freeWorld(): void {
    if (this.hasWorld) freeWorld(this.game, this.world, this.hasThrown);
    this.hasWorld = false;
  }

  private nextStored(): StoredTick<Frame> | undefined {
    return this.history?.frameAt(this.tick + 1);
  }

  private runStoredTo(tick: number): void {
    while (this.isDetached && this.tick < tick) {
      const next = this.nextStored();
      if (!next) return;
      this.step(next);
    }
  }

  private attachAt(time: number): void {
    drain(this.catchUp());
    this.run.advanceBy(Math.max(time - this.run.clock.now(), 0));
  }

  private *catchUp(): Generator<number, void> {
    if (!this.isDetached) return;
    if (this.run.tick > this.tick || this.run.hasFailed) this.startPipeline();
    while (this.run.tick < this.tick && !this.run.isFinished) {
      this.run.runToTick(Math.min(this.run.tick + TICKS_PER_YIELD, this.tick));
      yield this.run.tick;
    }
    this.detachedTime = undefined;
  }

  private startWorld(): void {
    // First, since `start` may reuse the game's only world.
    this.freeWorld();
    this.moveTo(runStart(this.game, this.recording.startup, this.terms), 0, 0);
    this.history?.saveWorld(this.world, 0, 0);
  }

  private moveTo(world: World, tick: number, time: number): void {
    this.freeWorld();
    this.world = world;
    this.hasWorld = true;
    this.tick = tick;
    this.detachedTime = time;
    this.hasThrown = false;
  }

  private startPipeline(recording = this.recording): void {
    this.run?.stop();
    const input = this.game.input.bind(this.game);
    this.run = new SimulationRun(recording, { input }, ({ tick, clock }, frame, ms) => {
      if (tick <= this.tick) return;
      const stored = { frame, time: clock.now(), ms };
      this.history?.saveFrame(tick, stored);
      this.stepWorld(stored);
    });
  }

  private step(stored: StoredTick<Frame>): void {
    this.detachedTime = stored.time;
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
    this.history?.saveWorld(this.world, this.tick, time);
  }
}

/** Does all the work of a seek at once. */
export function drain(work: Iterator<unknown>): void {
  while (!work.next().done);
}
