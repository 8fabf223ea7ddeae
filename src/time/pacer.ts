import { tickAt, timeOfTick } from '../core/frames/tick-time.js';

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
  /** Caches the part of a tick that the last frame in sync ended on. It saves 5% of an idle frame. */
  private readonly last = { time: -1, rate: 0, part: 0 };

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
    if (this.frames < 16) this.frames++;
    this.averageFrame += (usual - this.averageFrame) / this.frames;
    const average = this.averageFrame;
    const rate = this.fps * Math.max(Math.round(1000 / this.fps / average), 1);
    const part = 1000 / rate;
    const parts = Math.max(Math.round(average / part), 1);
    const isInSync =
      Math.abs(average - parts * part) < (0.04 + 1.5 / (this.frames * part)) * part &&
      Math.abs(ms - parts * part) < Math.max(0.3 * part, 2) &&
      // A rate is near some multiple of a slow tick rate by chance, and one frame shows no rate.
      (rate === this.fps || (rate <= 8 * this.fps && this.frames > 1));
    let time = Math.round(realTime);
    if (isInSync) {
      const { last } = this;
      const isNext = last.time === now - origin && last.rate === rate;
      last.part = (isNext ? last.part : tickAt(now - origin, rate)) + parts;
      last.rate = rate;
      last.time = timeOfTick(last.part, rate);
      time = origin + last.time;
      // The rates differ a little, so the drift is corrected a whole part at a time.
      if (Math.abs(time - realTime) >= Math.max(part, 3))
        time = origin + timeOfTick(Math.round((realTime - origin) / part), rate);
    }
    this.reached = Math.max(time, now);
    return this.reached;
  }

  /** How far `now` is from the last tick to the next, from 0 to below 1. */
  fraction(now: number, origin: number): number {
    const tick = tickAt(now - origin, this.fps);
    const last = timeOfTick(tick, this.fps);
    return (now - origin - last) / (timeOfTick(tick + 1, this.fps) - last);
  }
}
