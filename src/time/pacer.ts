import { tickAt, timeOfTick } from '../core/frames/tick-time.js';

/**
 * Decides how far each display frame moves the clock. While frames come at about the tick rate it
 * goes from tick to tick, or jitter would give some frames no tick and others two.
 */
export class Pacer {
  /** Where the clock would be if it followed the frames exactly. */
  private realTime = 0;
  private reached = 0;
  private averageFrame: number;
  private readonly step: number;

  constructor(private readonly fps: number) {
    this.averageFrame = this.step = 1000 / fps;
  }

  /** The time to advance to, for ticks that began at `origin`. */
  next(ms: number, now: number, origin: number): number {
    const { fps, step } = this;
    // Someone else may have advanced the clock.
    const realTime = (this.realTime = (now === this.reached ? this.realTime : now) + ms);
    this.averageFrame += (Math.min(ms, 4 * step) - this.averageFrame) / 10;
    const ticks = Math.round(this.averageFrame / step);
    const isInStep =
      ticks > 0 &&
      Math.abs(this.averageFrame - ticks * step) < 0.05 * step &&
      Math.abs(ms - ticks * step) < 0.3 * step;
    const onTick = isInStep
      ? origin + timeOfTick(tickAt(now - origin, fps) + ticks, fps)
      : -Infinity;
    return (this.reached =
      Math.abs(onTick - realTime) < step ? onTick : Math.max(Math.round(realTime), now));
  }

  /** How far `now` is from the last tick to the next, from 0 to below 1. */
  fraction(now: number, origin: number): number {
    const tick = tickAt(now - origin, this.fps);
    const last = timeOfTick(tick, this.fps);
    return (now - origin - last) / (timeOfTick(tick + 1, this.fps) - last);
  }
}
