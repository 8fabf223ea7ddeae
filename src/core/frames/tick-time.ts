import { check } from '../support/check.js';

/** Above 1,000 two ticks would share a millisecond. */
export const isFps = (fps: number): boolean => fps >= 0.001 && fps <= 1000;

export function checkFps(place: string, fps: number): void {
  check(isFps(fps), `${place}: fps`, 'from 0.001 to 1000', fps);
}

/** The same as `Math.round`, which V8 compiles with a branch. Every frame calls this twice. */
export const timeOfTick = (tick: number, fps: number): number =>
  Math.floor((tick * 1000) / fps + 0.5);

/** The length of a tick at a fixed rate. At 60 fps it is 17, 16, 17, and so on. */
export const msOfTick = (tick: number, fps: number): number =>
  timeOfTick(tick, fps) - timeOfTick(tick - 1, fps);

/** The last tick at or before `time`. */
export function tickAt(time: number, fps: number): number {
  const tick = Math.floor(((time + 0.5) * fps) / 1000);
  if (timeOfTick(tick, fps) > time) return tick - 1;
  return timeOfTick(tick + 1, fps) <= time ? tick + 1 : tick;
}
