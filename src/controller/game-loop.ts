import type { Subscription } from 'rxjs';
import type { ActionState } from '../core/frames/action-state.js';
import { check } from '../core/support/check.js';
import type { Timing } from '../devices/true-timing.js';
import type { Command } from '../tape/command-codec.js';
import { onEachFrame } from '../time/drive-clock.js';
import { Pacer } from '../time/pacer.js';
import type { ControllerCore } from './core.js';
import type { ControllerOptions } from './options.js';

const TICK: Command = { type: 'tick' };

/** Advances a controller's clock for `update` and `run`, and keeps its polled state up to date whoever advances it. */
export class GameLoop {
  /** Undefined with a variable step. */
  private readonly pacer: Pacer | undefined;
  private readonly maxStep: number;
  private readonly timing: Timing | undefined;
  private isUpdating = false;

  constructor(
    private readonly core: ControllerCore,
    { fps = 60, maxStep = 100, timing }: ControllerOptions,
  ) {
    const { clock, gate } = core;
    this.maxStep = maxStep;
    this.timing = timing;
    if (fps !== 'variable') this.pacer = new Pacer(fps);
    const advanced = (): void => this.followAdvance();
    clock.afterAdvance = [...clock.afterAdvance, advanced];
    gate.stage.out.add(() => {
      clock.afterAdvance = clock.afterAdvance.filter((other) => other !== advanced);
    });
  }

  get fraction(): number {
    const { pausedAt = this.core.clock.now(), startedAt } = this.core.session.current;
    return this.pacer?.fraction(pausedAt, startedAt) ?? 0;
  }

  update(ms: number): ActionState {
    this.advance(ms);
    return this.finishUpdate();
  }

  run(draw?: (fraction: number) => void): Subscription {
    const loop = onEachFrame(this.maxStep, (ms) => {
      this.advance(ms);
      // In an animation frame no caller can catch the error and choose to continue.
      if (this.core.handlers.hasCrashed) loop.unsubscribe();
      this.finishUpdate();
      draw?.(this.fraction);
    });
    this.core.gate.stage.out.add(loop);
    return loop;
  }

  private advance(ms: number): void {
    if (!(ms >= 0)) check(false, 'update: ms', 'at least 0', ms);
    const { pacer } = this;
    const { clock, session } = this.core;
    const step = Math.min(ms, this.maxStep);
    if (clock.driver !== this) this.takeClock();
    else clock.formerDriver = undefined;
    this.isUpdating = true;
    try {
      if (pacer === undefined) this.stepVariably(step);
      else if (this.timing !== undefined) this.timing.advance(clock);
      else clock.advanceTo(pacer.next(step, clock.frame, session.current.startedAt));
    } finally {
      this.isUpdating = false;
    }
  }

  /** After a crash no tick runs until the error has been thrown. The next `update` then continues. */
  private finishUpdate(): ActionState {
    const { handlers, session } = this.core;
    handlers.polling.showUpdate(session.current.isPaused);
    handlers.hasCrashed = false;
    this.core.rethrow();
    handlers.polling.clear();
    return handlers.polling.statuses.frame;
  }

  /** Someone else has advanced the clock, and an `update` may never come to throw what handlers threw. */
  private followAdvance(): void {
    if (this.isUpdating) return;
    this.core.handlers.polling.showAdvance(this.core.session.current.isPaused);
    if (this.core.handlers.hasErrors) queueMicrotask(this.throwLater);
  }

  private readonly throwLater = (): void => this.core.handlers.rethrow();

  /** One controller may take a clock over from another, but two that take turns would double its speed. */
  private takeClock(): void {
    const { clock } = this.core;
    if (clock.formerDriver === this && !(clock.driver as GameLoop).core.gate.stage.out.closed) {
      throw new Error(
        'Two controllers advance one clock, which would run the game too fast. Update only one: the other follows. For several players, use localPlayers().',
      );
    }
    clock.formerDriver = clock.driver;
    clock.driver = this;
  }

  private stepVariably(ms: number): void {
    const { clock } = this.core;
    const { playback } = this.core.session;
    if (playback) return clock.advanceTo(playback.timeAfter(ms, clock.frame));
    if (this.timing) this.timing.advance(clock);
    else clock.advanceBy(ms);
    this.core.command('tick', () => TICK);
  }
}
