import { tickAt, timeOfTick } from '../core/frames/tick-time.js';

/** How many frames the average spans. */
const SETTLED = 16;

/**
 * Decides how far each display frame moves the clock. While frames come at about a multiple or a
 * fraction of the tick rate, it goes by whole ticks or equal parts of one. Otherwise jitter would
 * give some frames no tick and others two.
 */
export class Pacer {
  /** Where the clock would be if it followed the frames exactly. */
  private realTime = 0;
  private reached = 0;
  private averageFrame = 0;
  private frames = 0;
  /** The display's frames in steps of the clock: `rate` steps a second, and `steps` in a frame. */
  private rate = 0;
  private stepMs = 0;
  private steps = 0;
  /** The step that the last frame in sync ended on, and its time. */
  private step = 0;
  private stepTime = -1;

  constructor(readonly fps: number) {}

  /** The time to advance to, for ticks that began at `origin`. */
  next(ms: number, now: number, origin: number): number {
    // Other code may have advanced the clock.
    if (now !== this.reached) this.realTime = now;
    this.realTime += ms;
    this.reached = now;
    if (!ms) return now;
    const { realTime } = this;
    // These are statements, since V8 allocates to choose between a field and an argument with `?:`.
    if (!this.frames) this.averageFrame = ms;
    // One long frame must not skew the estimate of the display's rate.
    const usual = Math.min(ms, 2 * this.averageFrame);
    if (this.frames < SETTLED) this.frames++;
    this.averageFrame += (usual - this.averageFrame) / this.frames;
    // The rate seldom changes, and working it out is a tenth of an idle frame.
    const isInSync = (this.frames === SETTLED && this.fits(ms)) || this.findRate(ms);
    let time: number;
    if (isInSync) {
      const { rate, stepMs } = this;
      const isNext = this.stepTime === now - origin;
      this.step = (isNext ? this.step : tickAt(now - origin, rate)) + this.steps;
      this.stepTime = timeOfTick(this.step, rate);
      time = origin + this.stepTime;
      // The rates differ a little, so the drift is corrected a whole step at a time.
      if (Math.abs(time - realTime) >= Math.max(stepMs, 3))
        time = origin + timeOfTick(Math.round((realTime - origin) / stepMs), rate);
    } else time = Math.round(realTime);
    this.reached = Math.max(time, now);
    return this.reached;
  }

  /** Takes the rate that is nearest to the average frame, and returns whether that `fits`. */
  private findRate(ms: number): boolean {
    const { fps, averageFrame } = this;
    const rate = fps * Math.max(Math.round(1000 / fps / averageFrame), 1);
    if (rate !== this.rate) this.stepTime = -1;
    this.rate = rate;
    this.stepMs = 1000 / rate;
    this.steps = Math.max(Math.round(averageFrame / this.stepMs), 1);
    return this.fits(ms);
  }

  /** Whether the average frame, and this one, take about `steps` steps. */
  private fits(ms: number): boolean {
    const { fps, rate, stepMs, frames } = this;
    const expected = this.steps * stepMs;
    return (
      Math.abs(this.averageFrame - expected) < 0.04 * stepMs + 1.5 / frames &&
      Math.abs(ms - expected) < Math.max(0.3 * stepMs, 2) &&
      // A rate is near some multiple of a slow tick rate by chance, and one frame shows no rate.
      (rate === fps || (rate <= 8 * fps && frames > 1))
    );
  }

  /** How far `now` is from the last tick to the next, from 0 to below 1. */
  fraction(now: number, origin: number): number {
    const tick = tickAt(now - origin, this.fps);
    const last = timeOfTick(tick, this.fps);
    return (now - origin - last) / (timeOfTick(tick + 1, this.fps) - last);
  }
}
