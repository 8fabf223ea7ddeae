import { OLD_RULES, underOldRules } from '../../src/core/events/old-rules.js';
import type { RecordingHeader } from '../../src/core/events/recording.js';
import type { RawInput } from '../../src/core/events/events.js';
import { inBatch } from '../../src/core/support/batch.js';
import { messageOf } from '../../src/core/support/result.js';
import type { RunTerms } from '../../src/core/support/run-terms.js';
import { freeWorld, runStart, runStep } from '../../src/game/runner.js';
import { ReplayError, SimulationRun } from '../../src/game/simulation-run.js';
import { MAX_DURATION } from '../../src/tape/limits.js';
import type { QueuedAction } from '../../src/time/game-clock.js';
import type { Director } from './director.js';
import type { WarmUp } from './shortcut.js';
import type { Explored, Outcome, Timed } from './types.js';

/** A world as it was after one tick, and the input that brings a pipeline to the same point. */
export interface Departure<World> {
  readonly header: RecordingHeader;
  readonly world: World;
  readonly tick: number;
  readonly time: number;
  readonly warmUp: WarmUp;
}

export function startWorld<World>(
  game: Explored<World>,
  { startup, rules }: RecordingHeader,
): World {
  try {
    return runStart(game, startup, { rules });
  } catch (error) {
    const advice =
      startup.length === 0
        ? ' If it needs startup data, give "startup", or tapes to start from.'
        : '';
    throw new Error(`explore: the game's start threw "${messageOf(error)}".${advice}`, {
      cause: error,
    });
  }
}

export const fromTheStart = <World>(header: RecordingHeader, world: World): Departure<World> => ({
  header,
  world,
  tick: 0,
  time: 0,
  warmUp: { start: 0, events: [] },
});

const NO_EVENTS: Iterator<Timed, void> = { next: () => ({ done: true, value: undefined }) };

/**
 * One run of a search. A new pipeline gets the `known` input, while the world waits until the pipeline
 * has reached its tick. Then both go on with fresh input, which is logged. Timers and input come in
 * the order of a replay, so the log replays to the same worlds.
 */
export class Playthrough<World> {
  world: World;
  tick: number;
  /** Of the last tick. */
  time: number;
  frame: unknown = undefined;
  /** It stops once its time has passed this. */
  endTime = Infinity;
  log: Timed[] = [];
  /** Sends a controller's commands, once it is set. */
  director: Director | undefined = undefined;
  crash: Outcome | undefined = undefined;
  private run: SimulationRun<RawInput, unknown, unknown> | undefined = undefined;
  private readonly terms: RunTerms;
  private isStopped = false;
  /** Whether the pipeline has reached the world's tick. */
  private isWarm: boolean;
  private delivered = 0;
  /** What `afterTick` threw, which is no crash of the game. */
  private thrown: unknown[] = [];

  constructor(
    private readonly game: Explored<World>,
    private readonly departure: Departure<World>,
    private readonly afterTick: () => void,
  ) {
    ({ world: this.world, tick: this.tick, time: this.time } = departure);
    this.terms = { rules: departure.header.rules };
    this.isWarm = departure.tick === 0;
  }

  /** `known` is the input after the warm-up that needs no logging. */
  play(known: readonly Timed[], fresh = NO_EVENTS): void {
    if (this.isStopped) return;
    const { header, warmUp } = this.departure;
    const input = this.game.input.bind(this.game);
    const endless = { ...header, duration: MAX_DURATION, events: [] };
    inBatch(() => {
      const run = new SimulationRun(endless, { input }, this.onFrame, (own) => (this.run = own));
      this.deliverAll(run, warmUp.events.concat(known), fresh);
      run.stop();
      try {
        run.throwIfFailed();
      } catch (error) {
        if (!(error instanceof ReplayError)) throw error;
        this.time = this.now();
        this.crash = { kind: 'crash', tick: this.tick + 1, error: error.cause };
      }
    });
    if (this.thrown.length > 0) throw this.thrown[0];
  }

  stop(): void {
    this.isStopped = true;
  }

  free(): void {
    freeWorld(this.game, this.world, !!this.crash || this.thrown.length > 0);
  }

  private now(): number {
    return this.run!.clock.now() + this.departure.warmUp.start;
  }

  private deliverAll(
    run: SimulationRun<RawInput, unknown, unknown>,
    known: readonly Timed[],
    fresh: Iterator<Timed, void>,
  ): void {
    const { clock } = run;
    const { start } = this.departure.warmUp;
    const timers = clock.actions as unknown as QueuedAction[];
    const isOld = this.terms.rules === OLD_RULES;
    let coming: Timed | void = undefined;
    let lastInputAt = -1;
    while (!this.isStopped && !run.isFinished) {
      const isKnown = this.delivered < known.length;
      if (!isKnown) coming ??= fresh.next().value;
      const planned = isKnown ? known[this.delivered] : coming;
      const commandAt = this.director?.dueAt ?? Infinity;
      const inputAt = Math.min(planned ? planned.time : Infinity, commandAt);
      const timerAt = timers[0].delay + start;
      if (Math.min(inputAt, timerAt) > this.endTime) return;
      // Timers come first, but none comes between the events of one instant.
      if (timerAt <= inputAt && inputAt !== lastInputAt) {
        clock.runNextTimer();
        continue;
      }
      const isCommand = commandAt === inputAt && !isKnown;
      const timed = isCommand ? this.director!.take() : planned!;
      if (!isKnown) this.log.push(timed);
      if (!isKnown && !isCommand) coming = undefined;
      this.delivered++;
      if (inputAt !== lastInputAt) clock.advanceTo(inputAt - start);
      lastInputAt = inputAt;
      run.input.next(isOld ? underOldRules(timed.event) : timed.event);
    }
  }

  private readonly onFrame = ({ tick }: { tick: number }, frame: unknown, ms: number): void => {
    if (this.isStopped) return;
    this.frame = frame;
    if (!this.isWarm) {
      this.isWarm =
        this.departure.warmUp.start === 0
          ? tick === this.tick
          : this.delivered >= this.departure.warmUp.events.length && this.now() >= this.time;
      if (this.isWarm) this.tell();
      return;
    }
    this.time = this.now();
    try {
      this.world = runStep(this.game, this.world, frame, ++this.tick, ms, this.terms);
    } catch (error) {
      this.crash = { kind: 'crash', tick: this.tick, error };
      return this.stop();
    }
    this.tell();
  };

  private tell(): void {
    try {
      this.afterTick();
    } catch (error) {
      this.thrown.push(error);
      this.stop();
    }
  }
}
